#include "prob/expectation/c/settle.h"

#include "prob/expectation/c/prover.h"
#include "prob/expectation/c/sampling.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::bounds {

std::string name_of(const ir::Bound& bound) {
    return fmt::format("the {} bound '{}'", bound.is_upper ? "upper" : "lower", bound.text.text);
}

std::vector<Settlement> settle(const Subject& subject, const std::optional<std::string>& only_function,
                               uint64_t seed) {
    std::vector<Claim> claims;
    for (const ir::Function& function : subject.module.functions)
        if (const auto stated = subject.expectations.bounds.find(&function);
            function.body && stated != subject.expectations.bounds.end())
            for (const ir::Bound& bound : stated->second)
                claims.push_back({&function, &bound});

    std::map<const ir::Bound*, Proof> proofs;
    for (const Claim& claim : claims)
        proofs.emplace(claim.bound, prove(subject, claim, true));
    // A proof that rests on a bound with no proof is made again without.
    const auto is_unproved = [&](const ir::Bound* bound) {
        return proofs.at(bound).settlement.status != ir::Status::Proved;
    };
    for (bool has_changed = true; std::exchange(has_changed, false);)
        for (const Claim& claim : claims)
            if (Proof& proof = proofs.at(claim.bound); std::ranges::any_of(proof.assumed, is_unproved)) {
                proof = prove(subject, claim, false);
                has_changed = true;
            }

    std::vector<Settlement> settlements;
    for (const Claim& claim : claims) {
        if (only_function && claim.function->source_name != *only_function)
            continue;
        Proof& proof = proofs.at(claim.bound);
        if (!proof.is_settled) {
            test_on_samples(subject, seed, proof.settlement);
            proof.settlement.diagnostics.back().notes.push_back(
                {.message = "it was sampled since " + proof.why_not});
        }
        settlements.push_back(std::move(proof.settlement));
    }
    return settlements;
}

} // namespace gradus::bounds
