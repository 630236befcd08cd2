#include "static/bodies.h"

#include "static/cache/idle_constants.h"
#include "static/call_graph.h"
#include "static/closed/closed.h"
#include "static/insight.h"
#include "static/runs.h"

#include <algorithm>
#include <numeric>

namespace gradus::verifier {
namespace {

using FunctionList = std::vector<const ir::Function*>;

/// The accesses of a trusted body have no obligations, so nothing may be concluded from it.
bool is_verified(const ir::Function& function) {
    return function.body && !function.is_trusted;
}

bool has_failure(const Judgement& judgement) {
    return std::ranges::any_of(judgement.verdicts,
                               [](const auto& each) { return each.second.status == ir::Status::Failed; });
}

bool shows_no_leak(const Judgement& judgement) {
    return judgement.is_leak_free && !has_failure(judgement);
}

class BodyRounds {
public:
    BodyRounds(ModuleFacts& facts, const Options& options)
        : module_(facts.module), options_(options), facts_(facts) {
        for (ir::ObligationId id = 0; id < module_.obligations.size(); ++id)
            obligations_in_[module_.obligations[id].function].push_back(id);
        for (const ir::Function& function : module_.functions) {
            if (!is_verified(function))
                continue;
            answers_[&function].is_reused = true;
            if (options.selects(function))
                selected_.push_back(&function);
        }
    }

    std::vector<BodyFindings> verify() && {
        settle_quiet();
        if (!options_.strict && !module_.predicates.empty())
            prove_more();
        std::vector<BodyFindings> findings;
        for (const ir::Function* function : selected_) {
            Recalled& answer = answers_.at(function);
            const bool is_leak_free = shows_no_leak(answer.judgement);
            findings.push_back({function, std::move(answer), is_leak_free});
        }
        return findings;
    }

private:
    [[nodiscard]] Recalled judge_body(const ir::Function& function, bool only_looks) const {
        const std::optional<ir::Body> plainer = without_idle_constants(*function.body);
        const Subject::Body body{&function, plainer ? &*plainer : &*function.body};
        Subject subject{.what = body, .is_strict = options_.strict};
        if (const auto found = obligations_in_.find(function.source_name); found != obligations_in_.end())
            subject.obligations = found->second;
        if (only_looks)
            return recall(options_.cache, subject, facts_, nullptr);
        return recall(options_.cache, subject, facts_, [&] {
            Execution run = verify_body(facts_, function, *body.body, options_.strict);
            return Judgement{std::move(run.findings.verdicts), std::move(run.findings.diagnostics),
                             run.is_leak_free, run.disturbs_ambient, run.relies_on_quiet};
        });
    }

    std::vector<Judgement> judge_bodies(const FunctionList& functions) {
        if (options_.progress != nullptr)
            options_.progress->expect_functions(functions.size());
        std::vector<Judgement> judgements(functions.size());
        const auto judge = [&](size_t i, bool only_looks) {
            Recalled answer = judge_body(*functions[i], only_looks);
            if (only_looks && !answer.is_reused)
                return false;
            if (options_.preview != nullptr)
                options_.preview->finish_body(*functions[i], answer.judgement);
            answers_.at(functions[i]).is_reused &= answer.is_reused;
            judgements[i] = std::move(answer.judgement);
            if (options_.progress != nullptr)
                options_.progress->finish_function();
            return true;
        };
        std::vector<size_t> order(functions.size());
        std::iota(order.begin(), order.end(), 0);
        if (options_.preview != nullptr) {
            std::erase_if(order, [&](size_t i) { return judge(i, true); });
            std::ranges::stable_sort(order, {},
                                     [&](size_t i) { return options_.preview->rank(*functions[i]); });
        }
        options_.jobs.for_each(order.size(), [&](size_t next) { judge(order[next], false); });
        return judgements;
    }

    /// The selected functions, and those that they reach which could be quiet.
    [[nodiscard]] FunctionList wanted_through(CallGraph& callees) const {
        const Functions reached = callees.reached_from(selected_);
        FunctionList wanted;
        for (const ir::Function& function : module_.functions)
            if (reached.contains(&function) && is_verified(function) &&
                (options_.selects(function) || function.contract.precondition.is_precise))
                wanted.push_back(&function);
        return wanted;
    }

    /// Every function that could be quiet is first taken to be. Where that turns out wrong, the functions
    /// that relied on it are verified again.
    void settle_quiet() {
        CallGraph callees;
        CallGraph callers;
        FunctionList unquiet;
        for (const ir::Function& function : module_.functions) {
            const Effects effects =
                is_verified(function) ? effects_of(*function.body) : Effects{.calls_unknown = true};
            for (const ir::Function* callee : effects.callees) {
                callees.add_edge(&function, callee);
                callers.add_edge(callee, &function);
            }
            if (effects.calls_unknown || !function.contract.precondition.is_precise ||
                !has_settled_body(function, module_.dialect))
                unquiet.push_back(&function);
            facts_.quiet.insert(&function);
        }

        const FunctionList wanted = wanted_through(callees);
        FunctionList pending = wanted;
        do {
            for (const ir::Function* function : callers.reached_from(std::exchange(unquiet, {})))
                facts_.quiet.erase(function);
            std::vector<Judgement> judgements = judge_bodies(pending);
            for (size_t i = 0; i < pending.size(); ++i)
                answers_.at(pending[i]).judgement = std::move(judgements[i]);
            pending.clear();
            for (const ir::Function* function : wanted) {
                const Judgement& judgement = answers_.at(function).judgement;
                if (judgement.disturbs_ambient && facts_.quiet.contains(function))
                    unquiet.push_back(function);
                if (judgement.relies_on_quiet)
                    pending.push_back(function);
            }
        } while (!unquiet.empty());
    }

    /// Whether a clause in the body stays checked, and insight may bear on that.
    [[nodiscard]] bool may_gain(const ir::Function& function, const Judgement& judgement) const {
        const auto is_checked_clause = [&](const auto& each) {
            const ir::ObligationKind kind = module_.obligations[each.first].kind;
            return each.second.status == ir::Status::Checked && kind >= ir::ObligationKind::Requires &&
                   kind <= ir::ObligationKind::Unfold;
        };
        const auto is_inert = [&](const ir::Function* callee) { return facts_.inert.contains(callee); };
        return !has_failure(judgement) && std::ranges::any_of(judgement.verdicts, is_checked_clause) &&
               (facts_.sole_owners.contains(&function) ||
                std::ranges::any_of(effects_of(*function.body).callees, is_inert));
    }

    /// Runs over bodies a second time, with insight, and takes only the proofs from that.
    void prove_more() {
        Functions leak_free;
        for (const auto& [function, answer] : answers_)
            if (shows_no_leak(answer.judgement))
                leak_free.insert(function);
        facts_.inert = find_inert(module_, leak_free);
        facts_.sole_owners = find_sole_owners(module_);
        const Functions served = closed::functions_served(module_, leak_free);
        FunctionList pending = selected_;
        std::erase_if(pending, [&](const ir::Function* function) {
            return served.contains(function) || !may_gain(*function, answers_.at(function).judgement);
        });
        const std::vector<Judgement> again = judge_bodies(pending);
        for (size_t i = 0; i < pending.size(); ++i) {
            // What follows an error is proved on the assumption that it was fixed.
            if (has_failure(again[i]))
                continue;
            for (const auto& [obligation, verdict] : again[i].verdicts)
                if (verdict.status == ir::Status::Proved)
                    answers_.at(pending[i]).judgement.verdicts[obligation] = verdict;
        }
    }

    const ir::Module& module_;
    const Options& options_;
    ModuleFacts& facts_;
    std::unordered_map<std::string_view, std::vector<ir::ObligationId>> obligations_in_; ///< By function.
    FunctionList selected_;
    std::map<const ir::Function*, Recalled> answers_;
};

} // namespace

std::vector<BodyFindings> verify_bodies(ModuleFacts& facts, const Options& options) {
    return BodyRounds(facts, options).verify();
}

} // namespace gradus::verifier
