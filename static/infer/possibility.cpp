#include "static/infer/possibility.h"

#include "ir/print.h"
#include "static/infer/constraints.h"
#include "static/infer/game.h"
#include "static/pcsp/solve.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::infer {
namespace {

constexpr uint64_t work_for_claim = 4'000'000;
constexpr size_t reason_limit = 4;

using Notes = std::vector<ir::Note>;

ir::Note may_fail(const ir::Obligation& obligation) {
    return {.message = fmt::format("a run may fail this check of {}", to_string(obligation.kind)),
            .location = obligation.location};
}

/// Has the verifier prove a solution, so that neither the constraints nor their solver are trusted.
class Referee : public Interpretation {
public:
    Referee(const ir::Module& module, const Network& network, const Constraints& constraints,
            const pcsp::Solution& solution)
        : module_(module), network_(network), constraints_(constraints), solution_(solution) {}

    void begin(const Activation& activation, verifier::Context& context) override {
        if (std::exchange(activation_, &activation) != &activation)
            earlier_objections_ = objections.size();
        objections.resize(earlier_objections_);
        context_ = &context;
    }

    Term holds(RelationId relation, std::span<const Term> arguments) override {
        return constraints_.at(relation, solution_[relation], arguments, context_->terms);
    }

    void establish(const verifier::Path& path, Term application, RelationId relation) override {
        demand(path, application,
               {.message = "the states here could not be confirmed",
                .location = network_.relations[relation].location});
    }

    void demand(const verifier::Path& path, Term goal, const ir::Note& otherwise) override {
        if (!context_->insist(path, !goal, verifier::Stakes::Error).is_impossible())
            objections.push_back(otherwise);
    }

    void leave_unproved(ir::ObligationId obligation, const verifier::Failure&) override {
        objections.push_back(may_fail(module_.obligations[obligation]));
    }

    Notes objections;

private:
    const ir::Module& module_;
    const Network& network_;
    const Constraints& constraints_;
    const pcsp::Solution& solution_;
    const Activation* activation_ = nullptr;
    size_t earlier_objections_ = 0;
    verifier::Context* context_ = nullptr;
};

Notes witness_of(const Network& network, const Constraints& constraints, const pcsp::Solution& solution) {
    Notes notes;
    for (RelationId id = 0; id < solution.size(); ++id) {
        const Relation& relation = network.relations[id];
        const Expr formula = constraints.spelled(id, solution[id]);
        const std::string text = formula ? to_string(*formula) : "a formula that is too long to show holds";
        const bool is_constant = solution[id].is_true() || solution[id].is_false();
        std::string message;
        if (relation.role == Relation::Role::Choice)
            message = is_constant ? "answer " + text + " here" : "answer true here just when " + text;
        else if (relation.role == Relation::Role::Head)
            message = solution[id].is_false()  ? "no such run comes to this loop"
                      : solution[id].is_true() ? "any state that comes to this loop will do"
                                               : "at each pass, such a run is in a state where " + text;
        else if (!solution[id].is_true())
            message = fmt::format(
                "such a run {} '{}' {}", relation.role == Relation::Role::Entry ? "calls" : "returns from",
                relation.function->source_name, is_constant ? "at no time" : "only where " + text);
        if (!message.empty())
            notes.push_back({.message = std::move(message), .location = relation.location});
    }
    return notes;
}

Notes reasons_in(const ir::Module& module, const Constraints& constraints,
                 const std::vector<pcsp::Instance>& refutation) {
    std::set<size_t> goals;
    for (const pcsp::Instance& instance : refutation)
        if (!constraints.all[instance.clause].concluded)
            goals.insert(instance.clause);
    Notes notes;
    for (const size_t goal : goals) {
        const Constraint& constraint = constraints.all[goal];
        notes.push_back(constraint.obligation ? may_fail(module.obligations[*constraint.obligation])
                                              : constraint.otherwise);
    }
    return notes;
}

struct Decision {
    smt::Answer answer = smt::Answer::Unknown;
    Notes notes;
};

Decision decide(const verifier::ModuleFacts& facts, const ir::Function& function) {
    const std::optional<Network> network = network_of_game(function);
    if (!network)
        return {};
    Constraints constraints(*network);
    play(facts, *network, constraints);
    const pcsp::Result result = pcsp::solve(constraints.problem(), {.work = work_for_claim});
    if (result.answer != smt::Answer::Satisfiable)
        return {result.answer, reasons_in(facts.module, constraints, result.refutation)};
    Referee referee(facts.module, *network, constraints, result.solution);
    play(facts, *network, referee);
    if (!referee.objections.empty())
        return {smt::Answer::Unknown, std::move(referee.objections)};
    return {result.answer, witness_of(*network, constraints, result.solution)};
}

void report(const ir::Function& function, Decision decision, ir::Diagnostics& diagnostics) {
    const ir::Clause& claim = *function.contract.possibility;
    const std::string aim = fmt::format("'{}' run forever{}", function.source_name,
                                        claim.text == "false" ? "" : " or return with '" + claim.text + "'");
    if (decision.answer == smt::Answer::Satisfiable) {
        diagnostics.push_back({ir::Severity::Remark, "may_ensure", claim.location,
                               "these choices make " + aim, std::move(decision.notes)});
        return;
    }
    decision.notes.resize(std::min(decision.notes.size(), reason_limit));
    diagnostics.push_back({ir::Severity::Error, "may_ensure", claim.location,
                           "cannot show that, for each input, some choices make " + aim,
                           std::move(decision.notes)});
    if (decision.answer == smt::Answer::Unknown)
        diagnostics.push_back(
            {ir::Severity::Warning, "undecided", claim.location,
             "the search for such choices has used up its budget, so the claim may yet be true"});
}

} // namespace

void settle_possibilities(const ir::Module& module, const verifier::Options& options,
                          verifier::Result& result) {
    std::vector<const ir::Function*> claimants;
    for (const ir::Function& function : module.functions)
        if (function.may_ensure && options.selects(function))
            claimants.push_back(&function);
    std::vector<Decision> decisions(claimants.size());
    options.jobs.for_each(claimants.size(), [&](size_t index) {
        if (!claimants[index]->is_trusted)
            decisions[index] = decide(*result.facts, *claimants[index]);
    });
    for (size_t index = 0; index < claimants.size(); ++index) {
        result.verdicts.of_obligation[*claimants[index]->may_ensure].status =
            decisions[index].answer == smt::Answer::Satisfiable ? ir::Status::Proved : ir::Status::Failed;
        report(*claimants[index], std::move(decisions[index]), result.diagnostics);
    }
}

} // namespace gradus::infer
