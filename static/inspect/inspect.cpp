#include "static/inspect/inspect.h"

#include "static/cache/idle_constants.h"
#include "static/infer/survey.h"
#include "static/inspect/holdings.h"
#include "static/inspect/knowledge.h"
#include "static/inspect/reasons.h"
#include "static/inspect/wants.h"
#include "static/runs.h"
#include "static/unfold.h"

#include <algorithm>

namespace gradus::inspect {
namespace {

bool share_a_line(const ir::Location& a, const ir::Location& b) {
    return a.file == b.file && a.line == b.line;
}

bool has_line(const ir::Clause& clause, const ir::Location& place) {
    return share_a_line(clause.location, place) ||
           std::ranges::any_of(clause.conjuncts,
                               [&](const ir::Conjunct& each) { return share_a_line(each.location, place); });
}

/// It only keeps states while the run lasts. A term that it built might change what the solver finds.
class Inspector : public verifier::Observer {
public:
    Inspector(const ir::Function& function, const ir::Body& body,
              std::span<const ir::ObligationId> obligations, const ir::Location& place)
        : function_(function), body_(body), forms_(body), obligations_(obligations), place_(place) {}

    Inspection inspection;

    [[nodiscard]] bool needs_solver() const override { return false; }

    void enter_function(const verifier::Vantage& vantage) override {
        vantage_.emplace(vantage);
        gaps_.clear();
        misses_.clear();
        blocks_done_ = 0;
        at_place_.reset();
        is_under_cursor_ = false;
        now_.emplace(Moment{vantage.context.state, body_.header.body});
        note_gap(gap_on_entry(function_), {});
        if (share_a_line(function_.location, place_) || has_line(function_.contract.precondition, place_)) {
            at_place_ = now_;
            at_place_->location = function_.location;
        }
    }

    void reach_head(ir::BlockId) override { before_head_ = state().heap; }

    void pass_head(ir::BlockId head) override {
        const ir::Loop* loop = infer::clauses_at(body_, head);
        step(loop != nullptr ? loop->location : ir::Location(), head);
        note_gap(gap_at_head(body_, head), before_head_);
        if (loop != nullptr && (has_line(loop->invariant, place_) ||
                                (share_a_line(loop->location, place_) && !is_under_cursor_)))
            at_place_ = now_;
    }

    void before(const ir::Instruction& instruction, ir::BlockId block) override {
        step(instruction.location, block);
        now_->instruction = &instruction;
        // These carry the location of a declaration or of a loop, which is not where they run.
        if (!std::holds_alternative<ir::EndLifetime>(instruction.node) &&
            !std::holds_alternative<ir::EnterLoop>(instruction.node) &&
            !std::holds_alternative<ir::LeaveLoop>(instruction.node) &&
            !std::holds_alternative<ir::RepeatLoop>(instruction.node))
            consider_place();
    }

    void after(const ir::Instruction& instruction) override {
        note_gap(gap_in(body_, now_->block, instruction), now_->state.heap);
    }

    void before(const ir::Terminator& terminator) override {
        const ir::BlockId block = vantage_->flow.order()[blocks_done_++];
        step(terminator.location, block);
        now_->exit = std::get_if<ir::Return>(&terminator.node);
        if (!std::holds_alternative<ir::Jump>(terminator.node) || !at_place_)
            consider_place();
        if (vantage_->flow.tangle_after(block) != nullptr)
            note_gap(ir::Note{.message = "a cycle with several entries has the invariant '?'",
                              .location = terminator.location},
                     {});
    }

    void leave_unproved(ir::ObligationId obligation, const verifier::Failure& failure, Term) override {
        if (std::ranges::find(obligations_, obligation) == obligations_.end())
            return;
        Moment moment = *now_;
        moment.state = state();
        moment.state.path = failure.path;
        moment.uses_solver = vantage_->context.prover.uses_solver;
        misses_.try_emplace(obligation, Miss{obligation, failure, std::move(moment)}, *now_);
    }

    void finish_run() override {
        const Run run{function_, body_, *vantage_, forms_};
        inspection = {};
        for (const ir::ObligationId obligation : obligations_) {
            const auto found = misses_.find(obligation);
            if (found == misses_.end())
                continue;
            const auto& [miss, before] = found->second;
            inspection.accounts.emplace(obligation, account_for(run, miss));
            std::vector<Term> focus = {miss.failure.violation};
            for (const verifier::Sighting& sighting : miss.failure.sightings)
                focus.push_back(sighting.value);
            if (!inspection.situation)
                inspection.situation = situation_at(run, before, focus);
        }
        if (!inspection.situation && at_place_)
            inspection.situation = situation_at(run, *at_place_, {});
    }

private:
    [[nodiscard]] const verifier::State& state() const { return vantage_->context.state; }

    void step(const ir::Location& location, ir::BlockId block) {
        now_.emplace(Moment{.state = state(),
                            .location = location,
                            .block = block,
                            .time = now_->time + 1,
                            .uses_solver = vantage_->context.prover.uses_solver});
    }

    /// The first step on the line counts, unless a later one starts under the cursor.
    void consider_place() {
        const ir::Location& location = now_->location;
        if (!share_a_line(location, place_))
            return;
        const bool is_under =
            location.column <= place_.column && place_.column < location.column + location.width;
        if (!at_place_ || (is_under && !is_under_cursor_) || (now_->exit != nullptr && location == place_)) {
            at_place_ = now_;
            is_under_cursor_ = is_under;
        }
    }

    void note_gap(std::optional<ir::Note> note, const verifier::Heap& before) {
        if (note && !state().path.is_evidently_infeasible())
            gaps_.push_back({std::move(*note), now_->block, now_->time, before, state().heap});
    }

    Account account_for(const Run& run, const Miss& miss) const {
        Account account{.is_write = miss.failure.need == verifier::Need::Write};
        for (const ir::BlockId head : infer::loop_heads(body_))
            if (const auto* cycle = vantage_->flow.cycle_at(head);
                cycle != nullptr && std::ranges::count(cycle->blocks, miss.moment.block) > 0)
                account.loops.insert(account.loops.begin(), head);
        run.return_to(miss.moment);
        Moment on_entry = miss.moment;
        on_entry.exit = nullptr;
        account.on_entry =
            wants_of(run, miss, Names(run, on_entry, Names::View::Contract), run.vantage.entry_heap);
        run.return_to(miss.moment);
        const Names here(run, miss.moment, Names::View::Here);
        verifier::Heap of_loop = miss.moment.state.heap;
        std::erase_if(of_loop, [](const verifier::Chunk& chunk) { return !chunk.tenure.is_writable(); });
        account.in_loop = wants_of(run, miss, here, of_loop);
        const Texts wanted =
            miss.failure.missing ? conjuncts_for(*miss.failure.missing, here, false) : Texts();
        account.reasons = reasons_for(run, miss, gaps_, conjunction_of(wanted));
        return account;
    }

    static Situation situation_at(const Run& run, const Moment& moment, std::span<const Term> focus) {
        run.return_to(moment);
        Situation situation{moment.location};
        // A predicate may contradict what is held beside it.
        if (run.context.prover.uses_solver)
            unfolded(run.context, run.context.state.heap, 1);
        situation.is_unreachable = run.context.find(run.context.terms.truth(true)).is_impossible();
        run.return_to(moment);
        if (situation.is_unreachable)
            return situation;
        const Names names(run, moment, Names::View::Here);
        situation.known = known_facts(run, names, focus);
        add_holdings(situation, run, names);
        if (moment.exit != nullptr) {
            Situation returned;
            add_holdings(returned, run, Names(run, moment, Names::View::Contract));
            situation.returnable = std::move(returned.owned);
        }
        return situation;
    }

    const ir::Function& function_;
    const ir::Body& body_;
    const SourceForms forms_;
    const std::span<const ir::ObligationId> obligations_;
    const ir::Location place_;

    std::optional<verifier::Vantage> vantage_;
    std::optional<Moment> now_, at_place_;
    bool is_under_cursor_ = false;
    size_t blocks_done_ = 0;
    verifier::Heap before_head_;
    std::vector<Gap> gaps_;
    std::map<ir::ObligationId, std::pair<Miss, Moment>> misses_; ///< With the moment before its step.
};

} // namespace

Inspection inspect(const Verified& verified, const ir::Function& function,
                   std::span<const ir::ObligationId> obligations, const ir::Location& place) {
    // Verdicts and diagnostics come from the run that has no insight.
    verifier::ModuleFacts facts = *verified.result.facts;
    facts.inert.clear();
    facts.sole_owners.clear();
    const std::optional<ir::Body> plainer = verifier::without_idle_constants(*function.body);
    const ir::Body& body = plainer ? *plainer : *function.body;
    Inspector inspector(function, body, obligations, place);
    verify_body(facts, function, body, verified.is_strict, &inspector);
    return std::move(inspector.inspection);
}

const ir::Location& scene_of(const ir::Obligation& obligation) {
    const bool is_at_return =
        obligation.kind == ir::ObligationKind::Ensures && obligation.related.file != nullptr;
    return is_at_return ? obligation.related : obligation.location;
}

const ir::Function* find_body(const ir::Module& module, std::string_view name) {
    const auto found = std::ranges::find_if(module.functions, [&](const ir::Function& function) {
        return function.body && !function.is_trusted && function.source_name == name;
    });
    return found != module.functions.end() ? &*found : nullptr;
}

std::pair<unsigned, unsigned> lines_of(const ir::Function& function) {
    std::pair lines(function.location.line, function.location.line);
    const auto widen = [&](const ir::Location& location) {
        if (location.file == function.location.file)
            lines = {std::min(lines.first, location.line), std::max(lines.second, location.line)};
    };
    widen(function.body->header.first);
    for (const ir::Block& block : function.body->blocks) {
        widen(block.terminator.location);
        for (const ir::Instruction& instruction : block.instructions)
            widen(instruction.location);
    }
    return lines;
}

} // namespace gradus::inspect
