#include "static/loop_bounds.h"

#include "static/evaluate.h"
#include "static/glimpse.h"
#include "static/values.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// One more than the largest value of the type's unsigned kind.
Integer turn_of(const ir::Type& type) {
    const Interval range = range_of(type);
    return *range.high - *range.low + 1;
}

/// The term without those of its wraps that the path shows to make no difference.
Term unwrapped(const Path& path, Term term) {
    if (term->op == smt::Op::Modulo) {
        const Term dividend = unwrapped(path, term->operands[0]);
        const Term exact = without_whole_turns(dividend, path.bounds(dividend), term->constant);
        return exact.is_null() ? term : exact;
    }
    Term result = term;
    if (term->op == smt::Op::Sum)
        for (size_t i = 0; i < term->operands.size(); ++i)
            result =
                result + (unwrapped(path, term->operands[i]) - term->operands[i]) * term->coefficients[i];
    return result;
}

/// The value that an instruction gives its variable, if that is plain to see. Checks are taken to pass.
std::optional<Value> foreseen(Context& context, const ir::Instruction& instruction) {
    Evaluator evaluator(context);
    if (const auto* assign = std::get_if<ir::Assign>(&instruction.node))
        return evaluator.value(*assign->value);
    if (const auto* arithmetic = std::get_if<ir::Arithmetic>(&instruction.node))
        return Value{exact_result(context, arithmetic->op, evaluator.term(arithmetic->left),
                                  evaluator.term(arithmetic->right), arithmetic->left->type->bits - 1)};
    const auto* load = std::get_if<ir::Load>(&instruction.node);
    if (load == nullptr || !load->ownership || !context.prover.uses_solver)
        return std::nullopt;
    const Resource source =
        with_contents(context, context.state.heap, evaluator.bytes(*load->source), context.terms.truth(true));
    return decode(context, std::get<Bytes>(source).contents, *load->source);
}

} // namespace

LoopBounds::LoopBounds(Context& context, const ir::Body& body, const ControlFlow::Cycle& cycle,
                       Stepping stepping, std::span<const ir::Variable* const> assigned,
                       const LoopDoubts& doubts)
    : context_(context) {
    for (const Counter& counter : stepping.counters) {
        const Value* first = context.state.variables.find(context.slot(counter.variable));
        if (first != nullptr && !first->term->traits.is_uninitialised &&
            !doubts.bounds.contains(counter.variable) && is_worth_tracking(counter, first->term))
            counters_.push_back({counter, first->term, {}, !counter.is_checked && !counter.is_tested});
    }
    std::erase_if(stepping.tests,
                  [&](const LoopTest& test) { return doubts.bounds.contains(test.condition); });
    if (stepping.tests.empty() || std::ranges::none_of(counters_, &Counter::is_regular))
        return;
    const std::vector<Term> gaps = rehearse(body, cycle, stepping.tests, assigned, 0);
    const std::vector<Term> next_gaps = rehearse(body, cycle, stepping.tests, assigned, 1);
    for (size_t i = 0; i < gaps.size(); ++i)
        if (!gaps[i].is_null())
            add_limit(stepping.tests[i], gaps[i], next_gaps[i]);
}

/// A guess that intervals cannot confirm costs a second run, and one about a wild pointer gains nothing.
bool LoopBounds::is_worth_tracking(const Counter& counter, Term first) const {
    if (context_.prover.uses_solver || counter.is_checked)
        return true;
    return counter.is_regular && (!counter.variable->type->is_pointer() ||
                                  context_.state.path.bounds(first).within({0, 2 * ir::address_limit}));
}

/// The `high - low` of each test, after that many passes. Null where it is not modelled.
std::vector<Term> LoopBounds::rehearse(const ir::Body& body, const ControlFlow::Cycle& cycle,
                                       std::span<const LoopTest> tests,
                                       std::span<const ir::Variable* const> assigned, int passes) {
    State entry = context_.state;
    context_.forget(assigned);
    for (const Tracked& counter : counters_)
        if (counter.is_regular)
            context_.assign(*counter.variable, {counter.first + *counter.pace * counter.direction * passes});

    std::vector<Term> gaps;
    for (auto block = cycle.spine.begin(); gaps.size() < tests.size(); ++block) {
        for (const ir::Instruction& instruction : body.blocks[*block].instructions)
            for (const ir::Variable* variable : assigned_variables(instruction))
                if (is_modelled(*variable->type))
                    context_.assign(
                        *variable,
                        foreseen(context_, instruction).value_or(context_.unknown(*variable->type)));
        while (gaps.size() < tests.size() && tests[gaps.size()].block == *block) {
            const LoopTest& test = tests[gaps.size()];
            Evaluator evaluator(context_);
            const Term low = test.low ? evaluator.term(test.low) : context_.terms.number(0);
            const Term high = evaluator.term(test.high);
            gaps.push_back(low.is_null() || high.is_null() ? Term() : high - low);
        }
    }
    context_.state = std::move(entry);
    return gaps;
}

void LoopBounds::add_limit(const LoopTest& test, Term gap, Term next_gap) {
    const Integer* closing = unreduced(gap - next_gap, turn_of(*test.high->type)).constant();
    if (closing == nullptr || *closing == 0 || (*closing < 0 && test.op != ir::BinaryOp::NotEqual))
        return;
    const Term zero = context_.terms.number(0);
    Limit limit{test.condition, gap * closing->sign() + (test.op == ir::BinaryOp::LessEqual ? 0 : -1),
                abs(*closing), context_.terms.truth(true), true};
    bool is_plain = false;
    if (test.op == ir::BinaryOp::NotEqual) {
        // The counter has to start on the near side, and to land on the other.
        const Term lands = zero <= limit.room + 1 && equal(modulo(limit.room + 1, limit.closing), 0);
        is_plain = context_.find(!lands).is_impossible();
        limit.premise = is_plain ? limit.premise : lands;
    } else {
        is_plain = limit.holds_on_entry = context_.find(!is_within(limit, zero)).is_impossible();
    }
    if (is_plain || context_.prover.uses_solver)
        limits_.push_back(std::move(limit));
}

/// The last of that many passes got through the test.
Term LoopBounds::is_within(const Limit& limit, Term passes) const {
    const Term got_through = (passes + -1) * limit.closing <= limit.room;
    return implies(limit.premise, limit.holds_on_entry ? got_through : equal(passes, 0) || got_through);
}

void LoopBounds::count_passes() {
    const auto tells_passes = [](const Tracked& counter) { return counter.is_regular && !counter.wraps; };
    // A pointer that walks until it finds something has only its accesses to keep it from wrapping.
    if (std::ranges::none_of(counters_, tells_passes))
        for (Tracked& counter : counters_)
            counter.wraps &= !counter.variable->type->is_pointer() && !context_.prover.uses_solver;
    std::ranges::stable_partition(counters_, &Counter::is_tested);

    // A counter that stays a plain unknown gives the simplest terms.
    const auto leader = std::ranges::find_if(counters_, [&](const Tracked& counter) {
        return tells_passes(counter) && counter.pace == 1 && !counter.variable->type->is_pointer();
    });
    if (leader != counters_.end())
        passes_ = (context_.value_of(*leader->variable).term - leader->first) * leader->direction;
    else if (std::ranges::any_of(counters_, tells_passes))
        passes_ = context_.terms.symbol({0, {}});
}

void LoopBounds::assume() {
    count_passes();
    if (passes_.is_null()) {
        limits_.clear();
    } else {
        context_.assume(context_.terms.number(0) <= passes_);
        for (const Limit& limit : limits_)
            context_.assume(is_within(limit, passes_));
    }
    for (const bool wraps : {false, true})
        for (Tracked& counter : counters_)
            if (counter.is_regular && counter.wraps == wraps && !passes_.is_null())
                assume_regular(counter);
    for (Tracked& counter : counters_)
        if (!counter.is_regular)
            assume_monotonic(counter);
}

void LoopBounds::assume_regular(Tracked& counter) {
    const ir::Type& type = *counter.variable->type;
    const Term course = counter.first + passes_ * (*counter.pace * counter.direction);
    if (!counter.wraps)
        context_.assume(within(course, range_of(type)));
    const Term value = counter.wraps ? fit(context_, course, type) : course;
    if (value != course && !context_.prover.uses_solver)
        return;
    counter.at_head = value;
    context_.assign(*counter.variable, {value});
}

void LoopBounds::assume_monotonic(Tracked& counter) {
    const ir::Type& type = *counter.variable->type;
    if (!context_.prover.uses_solver && !counter.pace) {
        // A join keeps intervals, but forgets how two unknowns compare.
        const Interval first = intersection(context_.state.path.bounds(counter.first), range_of(type));
        counter.first = context_.terms.number(counter.direction > 0 ? *first.low : *first.high);
    }
    counter.at_head = context_.value_of(*counter.variable).term;
    if (type.is_pointer()) {
        counter.at_head =
            counter.first + context_.terms.symbol({0, {}}) * (Integer(type.stride()) * counter.direction);
        context_.assume(within(counter.at_head, range_of(type)));
        context_.assign(*counter.variable, {counter.at_head});
    }
    const Term moved = (counter.at_head - counter.first) * counter.direction;
    context_.assume(context_.terms.number(0) <= moved);
    if (counter.pace && !passes_.is_null())
        context_.assume(moved <= passes_ * *counter.pace);
}

/// What makes the guess about a counter true again, after one more pass.
Term LoopBounds::has_stepped(const Tracked& counter) const {
    const ir::Type& type = *counter.variable->type;
    const Term now = unwrapped(context_.state.path, context_.value_of(*counter.variable).term);
    const Term step = (now - counter.at_head) * counter.direction;
    if (counter.is_regular) {
        const Term surplus = step + -*counter.pace;
        const Integer turn = turn_of(type);
        return equal(counter.wraps ? modulo(unreduced(unreduced(surplus, turn), turn), turn) : surplus, 0);
    }
    const Term is_aligned = equal(modulo(step, type.is_pointer() ? type.stride() : 1), 0);
    return is_aligned &&
           (counter.pace ? within(step, {0, counter.pace})
                         : context_.terms.number(0) <= (now - counter.first) * counter.direction);
}

void LoopBounds::check(LoopDoubts& doubts) const {
    const auto demand = [&](const void* subject, Term goal) {
        if (!doubts.bounds.contains(subject) && !context_.find(!goal).is_impossible())
            doubts.bounds.insert(subject);
    };
    for (const Tracked& counter : counters_)
        if (!counter.at_head.is_null())
            demand(counter.variable, has_stepped(counter));
    for (const Limit& limit : limits_)
        demand(limit.condition, is_within(limit, passes_ + 1));
}

} // namespace gradus::verifier
