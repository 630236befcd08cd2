#include "static/infer/needs.h"

#include "ir/digraph.h"
#include "static/infer/vocabulary.h"
#include "static/pcsp/formula.h"
#include "static/runs.h"

#include <algorithm>

namespace gradus::infer {
namespace {

using verifier::Context;

/// An index that intervals keep below this suggests an array of fixed size.
constexpr int fixed_size_limit = 4096;
/// Among more integers than this, no product is tried as a size.
constexpr size_t factor_limit = 4;

using Instructions = std::set<const ir::Instruction*>;

/// The instructions that may come after one of some kind.
Instructions aftermath_of(const ir::Body& body, const std::function<bool(const ir::Instruction&)>& is_cause) {
    Instructions later;
    std::vector<ir::BlockId> starts;
    ir::Digraph<ir::BlockId> jumps;
    for (ir::BlockId id = 0; id < body.blocks.size(); ++id) {
        bool has_cause = false;
        for (const ir::Instruction& instruction : body.blocks[id].instructions) {
            if (has_cause)
                later.insert(&instruction);
            has_cause = has_cause || is_cause(instruction);
        }
        for (const ir::BlockId next : successors(body.blocks[id].terminator)) {
            jumps.add_edge(id, next);
            if (has_cause)
                starts.push_back(next);
        }
    }
    for (const ir::BlockId id : jumps.reached_from(starts))
        for (const ir::Instruction& instruction : body.blocks[id].instructions)
            later.insert(&instruction);
    return later;
}

bool may_not_return(const ir::Instruction& instruction) {
    const auto* call = std::get_if<ir::Call>(&instruction.node);
    return (call != nullptr && (call->callee == nullptr || !call->callee->is_library)) ||
           std::holds_alternative<ir::Opaque>(instruction.node);
}

bool may_write(const ir::Instruction& instruction) {
    verifier::Effects effects;
    effects.add({.instructions = {instruction}});
    return effects.writes_memory || effects.calls || effects.writes_unmodelled;
}

/// If each pass meets one branch, and that is the only way out.
std::optional<ir::BlockId> only_exit_of(const ir::Body& body, const verifier::ControlFlow::Cycle& cycle) {
    std::vector<ir::BlockId> exits;
    for (const ir::BlockId block : cycle.blocks)
        for (const ir::BlockId next : successors(body.blocks[block].terminator))
            if (std::ranges::count(cycle.blocks, next) == 0)
                exits.push_back(block);
    const bool is_test = exits.size() == 1 && std::ranges::count(cycle.spine, exits[0]) > 0 &&
                         std::holds_alternative<ir::Branch>(body.blocks[exits[0]].terminator.node);
    return is_test ? std::optional(exits[0]) : std::nullopt;
}

/// A loop that steps a counter by one, and is left only when a bound on that is reached.
struct CountedLoop {
    const verifier::ControlFlow::Cycle* cycle;
    const ir::Variable* variable;
    int direction;
    ir::BlockId exit;
    Term first, counter;
    Term stays; ///< The condition on which it goes past its exit.
};

/// A term that is at most 0 just where the comparison holds. Null for any other condition.
Term excess_of(Term condition) {
    const Term atom = atom_of(condition);
    if (atom->op != smt::Op::AtMost)
        return {};
    const Term excess = atom->operands[0] + -atom->constant;
    return atom == condition ? excess : -excess + 1;
}

class NeedFinder : public verifier::Observer {
public:
    NeedFinder(const ir::Function& function, const std::function<bool(ir::ObligationId)>& is_certain,
               const std::function<void(const Needs&, const Regions&)>& use)
        : body_(*function.body), is_certain_(is_certain), use_(use),
          after_calls_(aftermath_of(body_, may_not_return)), after_writes_(aftermath_of(body_, may_write)) {}

    void enter_function(const verifier::Vantage& vantage) override {
        run_.emplace(Run{vantage, Regions(vantage.context)});
        for (const auto& [parameter, value] : vantage.parameters)
            run_->regions.name(value.term, ir::value_of(parameter));
    }

    void reach_head(ir::BlockId head) override {
        const verifier::ControlFlow::Cycle* cycle = run_->vantage.flow.cycle_at(head);
        const std::optional<ir::BlockId> exit = cycle != nullptr && run_->seen_heads.insert(head).second
                                                    ? only_exit_of(body_, *cycle)
                                                    : std::nullopt;
        if (!exit)
            return;
        for (const verifier::Counter& counter : stepping_of(body_, run_->vantage.flow, *cycle).counters)
            if (counter.is_tested && counter.is_regular && counter.pace == 1 &&
                !counter.variable->type->is_pointer())
                run_->loops.emplace(head, CountedLoop{cycle, counter.variable, counter.direction, *exit,
                                                      context().value_of(*counter.variable).term});
    }

    void pass_head(ir::BlockId head) override {
        const auto loop = run_->loops.find(head);
        if (loop == run_->loops.end())
            return;
        loop->second.counter = context().value_of(*loop->second.variable).term;
        if (loop->second.counter->op != smt::Op::Symbol)
            run_->loops.erase(loop);
    }

    void before(const ir::Instruction& instruction, ir::BlockId) override {
        instruction_ = &instruction;
        loaded_ = nullptr;
        if (const auto* load = std::get_if<ir::Load>(&instruction.node);
            load != nullptr && load->source->is_memory() && !load->source->is_volatile())
            if (const std::optional<Region> region =
                    run_->regions.around(verifier::Evaluator(context()).bytes(*load->source)))
                if (const ir::PlacePtr place = run_->regions.place_of(*region);
                    place && place->type->declare() == load->source->type->declare()) {
                    loaded_ = place;
                    is_loaded_from_entry_ = !after_writes_.contains(&instruction) &&
                                            is_of_entry(region->base.address) && is_of_entry(region->low);
                }
    }

    void after(const ir::Instruction& instruction) override {
        instruction_ = nullptr;
        if (!loaded_)
            return;
        const Term value = context().value_of(*std::get<ir::Load>(instruction.node).result).term;
        if (run_->regions.name(value, read(loaded_)) && !is_loaded_from_entry_)
            run_->maybe_changed.insert(value->id);
    }

    void before(const ir::Terminator& terminator) override {
        for (auto& [head, loop] : run_->loops) {
            if (&terminator != &body_.blocks[loop.exit].terminator)
                continue;
            const auto& branch = std::get<ir::Branch>(terminator.node);
            const Term condition = verifier::Evaluator(context()).condition(*branch.condition);
            loop.stays = std::ranges::count(loop.cycle->blocks, branch.if_true) > 0 ? condition : !condition;
        }
    }

    void leave_unproved(ir::ObligationId obligation, const verifier::Failure& failure, Term guard) override {
        const auto* bytes = failure.missing ? std::get_if<verifier::Bytes>(&*failure.missing) : nullptr;
        const std::optional<Region> region =
            bytes != nullptr && instruction_ != nullptr ? run_->regions.around(*bytes) : std::nullopt;
        if (!region)
            return;
        Need need{*region, failure.need == verifier::Need::Write};
        find_extent(need);
        const auto* call = std::get_if<ir::Call>(&instruction_->node);
        const bool is_exact = is_certain_(obligation) && region->is_exact && !failure.is_read_in_formula &&
                              (call == nullptr || !call->interceptor ||
                               call->interceptor->kind == ir::Interceptor::Kind::Shortcut);
        if (is_exact && !after_calls_.contains(instruction_))
            need.certain = certainty_of(*region, guard);
        run_->needs.push_back(std::move(need));
    }

    void finish_run() override { use_(run_->needs, run_->regions); }

private:
    struct Run {
        verifier::Vantage vantage;
        Regions regions;
        std::set<ir::BlockId> seen_heads;
        std::map<ir::BlockId, CountedLoop> loops;
        std::set<uint32_t> maybe_changed; ///< Values that were loaded after a write, by id.
        Needs needs;
    };

    [[nodiscard]] Context& context() const { return run_->vantage.context; }

    [[nodiscard]] bool is_of_entry(Term term) const {
        return !has_part(term, [&](Term part) { return run_->maybe_changed.contains(part->id); });
    }

    void find_extent(Need& need) {
        const Region& region = need.region;
        need.is_in_array = run_->regions.place_of(region) == nullptr || !is_of_entry(region.low);
        need.extent = region.high;
        if (region.high.constant())
            return;
        std::vector<Term> sizes = run_->regions.integers();
        std::erase_if(sizes, [&](Term size) { return size == region.low || !is_of_entry(size); });
        // A size tends to follow its pointer.
        std::ranges::stable_partition(sizes, [&](Term size) { return size->id > region.base.address->id; });
        const size_t plain = sizes.size();
        for (size_t i = 0; i < plain && plain <= factor_limit; ++i)
            for (size_t j = i; j < plain; ++j)
                sizes.push_back(sizes[i] * sizes[j]);
        const auto shown = std::ranges::find_if(
            sizes, [&](Term size) { return context().find(size < region.high).is_impossible(); });
        const smt::Interval bounds = context().state.path.bounds(region.high);
        need.is_in_array |= shown != sizes.end();
        if (shown == sizes.end() && bounds.at_most(fixed_size_limit))
            need.extent = context().terms.number(*bounds.high);
        else
            need.extent = shown != sizes.end() ? *shown : sizes.empty() ? Term() : sizes.front();
    }

    /// The last value of the counter that passes the test. It has the counter in it if the test does not
    /// bound that.
    static Term last_of(const CountedLoop& loop) {
        return loop.counter - excess_of(loop.stays) * loop.direction;
    }
    static bool comes_to_an_end(const CountedLoop& loop) { return !has_part(last_of(loop), loop.counter); }

    /// Widens a need in one pass of the loop, after its test, to that of all passes.
    static bool sweep(const CountedLoop& loop, Need::Certain& need) {
        const Term last = last_of(loop);
        Region& region = need.region;
        if (!comes_to_an_end(loop))
            return false;
        const Term runs = loop.first * loop.direction <= last * loop.direction;
        if (!has_part(region.low, loop.counter)) {
            need.condition = need.condition && runs;
            return true;
        }
        for (const int slope : {1, -1}) {
            const Term rest = region.low - loop.counter * slope;
            if (has_part(rest, loop.counter) || !region.is_object() || !region.fields.empty())
                continue;
            const bool rises = slope == loop.direction;
            region = {region.base, rest + (rises ? loop.first : last) * slope,
                      rest + (rises ? last : loop.first) * slope + 1};
            // Even an empty range evaluates its pointer.
            if (reads_memory(*region.base.pointer))
                need.condition = need.condition && runs;
            return true;
        }
        return false;
    }

    std::optional<Need::Certain> certainty_of(const Region& region, Term guard) {
        Need::Certain need{region, guard};
        for (const verifier::Fact* fact = context().state.path.last(); fact != nullptr;
             fact = fact->previous) {
            if (fact->kind != verifier::Fact::Kind::Decision)
                continue;
            // Any other decision about a counter has no spelling.
            const auto loop = std::ranges::find_if(run_->loops, [&](const auto& each) {
                const CountedLoop& counted = each.second;
                return !counted.stays.is_null() && !excess_of(counted.stays).is_null() &&
                       has_part(counted.stays, counted.counter) &&
                       (fact->term == counted.stays || fact->term == !counted.stays);
            });
            if (loop == run_->loops.end())
                need.condition = need.condition && fact->term;
            else if (fact->term == loop->second.stays ? !sweep(loop->second, need)
                                                      : !comes_to_an_end(loop->second))
                return std::nullopt;
        }
        const Regions& regions = run_->regions;
        const std::array parts = {need.condition, need.region.low, need.region.high};
        if (!is_of_entry(region.base.address) || !std::ranges::all_of(parts, [&](Term part) {
                return regions.spelled(part) && is_of_entry(part);
            }))
            return std::nullopt;
        // Conjuncts lose their order, so one that reads memory may rest only on those that do not.
        const auto reads = [&](Term conjunct) { return reads_memory(*regions.spelled(conjunct)); };
        const auto is_unsafe = [&](Term conjunct) {
            return reads(conjunct) && has_part(conjunct, [](Term part) { return part->op == smt::Op::All; });
        };
        const std::vector<Term> conjuncts = pcsp::conjuncts_of(need.condition);
        return std::ranges::count_if(conjuncts, reads) <= 1 && std::ranges::none_of(conjuncts, is_unsafe)
                   ? std::optional(need)
                   : std::nullopt;
    }

    const ir::Body& body_;
    const std::function<bool(ir::ObligationId)>& is_certain_;
    const std::function<void(const Needs&, const Regions&)>& use_;
    const Instructions after_calls_, after_writes_;
    std::optional<Run> run_;
    const ir::Instruction* instruction_ = nullptr;
    ir::PlacePtr loaded_; ///< By the present instruction, if that has a name.
    bool is_loaded_from_entry_ = false;
};

} // namespace

void find_needs(const verifier::ModuleFacts& facts, const ir::Function& function,
                const std::function<bool(ir::ObligationId)>& is_certain,
                const std::function<void(const Needs&, const Regions&)>& use) {
    NeedFinder finder(function, is_certain, use);
    verify_body(facts, function, *function.body, false, &finder);
}

} // namespace gradus::infer
