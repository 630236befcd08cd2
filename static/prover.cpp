#include "static/prover.h"

#include "static/smt/repair.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// For all the questions of one function, in Z3's resource units.
uint64_t function_budget(Stakes stakes) {
    return stakes == Stakes::Error ? 10'000'000 : 2'000'000;
}

constexpr size_t witness_limit = 6;

} // namespace

/// A model, and how far it has been compared with the facts.
struct Prover::Witness {
    ModelPtr model;
    const Fact* met = nullptr; ///< It meets this fact and all before it.
    size_t axioms_met = 0;
};

Prover::Prover() : witnesses_{{std::make_shared<smt::Model>()}} {}

Prover::~Prover() = default;

Finding Prover::find(const Path& path, Term condition, Stakes stakes, Depth depth) {
    if (path.is_evident(!condition))
        return {Answer::Unsatisfiable};
    if (!uses_solver)
        return {.was_asked = false};
    if (ModelPtr model = recall(path, condition))
        return {Answer::Satisfiable, std::move(model)};
    if (has_spent_budget(stakes))
        return {Answer::Unknown};
    if (ModelPtr model = adapt(path, condition, stakes))
        return {Answer::Satisfiable, std::move(model)};
    return solve(path, condition, stakes, depth);
}

bool Prover::has_spent_budget(Stakes stakes) const {
    return spent_.at(static_cast<size_t>(stakes)) >= function_budget(stakes);
}

ModelPtr Prover::adapt(const Path& path, Term condition, Stakes stakes) {
    // The witness that has come farthest along this path needs the fewest changes.
    const auto progress = [&](const Witness& witness) {
        return depth_of(common_ancestor(witness.met, path.last()));
    };
    const auto nearest = std::ranges::max_element(witnesses_, {}, progress);
    const unsigned met = progress(*nearest);
    const auto first_broken = [&](const smt::Model& model, uint32_t oldest_changed) {
        const auto are_still_met = [&](const Fact* last) {
            return last == nullptr || (last->depth <= met && last->newest_term < oldest_changed);
        };
        Term broken = model.meets(condition) ? Term() : condition;
        for (const Fact* fact = path.last(); !are_still_met(fact) && broken.is_null(); fact = fact->previous)
            broken = fact->broken_by(model);
        for (auto axiom = axioms_.begin(); axiom != axioms_.end() && broken.is_null(); ++axiom)
            if (!model.meets(*axiom))
                broken = *axiom;
        spend(stakes, model.evaluations() + path.deferred_facts());
        return broken;
    };
    std::optional<smt::Model> repaired =
        repair(*nearest->model, first_broken, [&](Term unknown) { return path.bounds(unknown); });
    return repaired ? remember(std::move(*repaired), path) : nullptr;
}

ModelPtr Prover::recall(const Path& path, Term condition) {
    const auto fits = [&](Witness& witness) {
        if (!witness.model->meets(condition))
            return false;
        for (; witness.axioms_met < axioms_.size(); ++witness.axioms_met)
            if (!witness.model->meets(axioms_[witness.axioms_met]))
                return false;
        const Fact* shared = common_ancestor(witness.met, path.last());
        for (const Fact* fact = path.last(); fact != shared; fact = fact->previous)
            if (!fact->broken_by(*witness.model).is_null())
                return false;
        witness.met = path.last();
        return true;
    };
    for (auto witness = witnesses_.begin(); witness != witnesses_.end(); ++witness) {
        if (fits(*witness)) {
            std::rotate(witnesses_.begin(), witness, witness + 1);
            return witnesses_.front().model;
        }
    }
    return nullptr;
}

ModelPtr Prover::remember(smt::Model model, const Path& path) {
    if (witnesses_.size() == witness_limit)
        witnesses_.pop_back();
    witnesses_.insert(witnesses_.begin(),
                      {std::make_shared<smt::Model>(std::move(model)), path.last(), axioms_.size()});
    return witnesses_.front().model;
}

} // namespace gradus::verifier
