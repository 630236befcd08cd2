#include "instrument/entry_values.h"

#include "instrument/check.h"
#include "ir/traversal.h"

#include <algorithm>

namespace gradus::instrument {
namespace {

using E = ir::Expression;

/// Those that the operand depends on, directly or through the ranges of others; the outermost first.
std::vector<Binder> binders_of(const E& operand, const std::vector<Binder>& binders) {
    std::vector<Binder> needed;
    for (auto binder = binders.rbegin(); binder != binders.rend(); ++binder) {
        const auto bounds = [&](const Binder& inner) {
            return reads_variable(*inner.low, *binder->variable) ||
                   reads_variable(*inner.high, *binder->variable);
        };
        if (reads_variable(operand, *binder->variable) || std::ranges::any_of(needed, bounds))
            needed.insert(needed.begin(), *binder);
    }
    return needed;
}

bool begins_walk(const E& expression) {
    return std::holds_alternative<E::Apply>(expression.node) ||
           std::holds_alternative<E::Unfolding>(expression.node);
}

bool is_among(const std::vector<const ir::Variable*>& variables, const ir::Variable* variable) {
    return std::ranges::find(variables, variable) != variables.end();
}

} // namespace

Number EntryValues::value_of(const E& operand) {
    const std::string key = fingerprint(operand);
    if (const auto found = values_.find(key); found != values_.end())
        return found->second;

    FormulaPrinter printer(context_, names_, this);
    printer.state.is_on_entry = true;
    const Number value = printer.number(operand);
    const std::string name = fmt::format("gradus_old_{}", values_.size() + 1);
    evaluations_.line("{};", operand.type->is_integral() ? fmt::format("{} {}", c_type(value.width()), name)
                                                         : operand.type->declare(name));
    evaluations_.line("GRADUS_KEEP({}, {});", name, value.term.text);
    return values_[key] = value.named(call("GRADUS_OLD", {name}));
}

bool EntryValues::is_constant_parameter(const ir::Variable* variable) const {
    if (!function_.body || !is_among(function_.body->parameters, variable))
        return is_among(function_.contract.parameters, variable);
    return std::ranges::none_of(function_.body->blocks, [&](const ir::Block& block) {
        return std::ranges::any_of(block.instructions, [&](const ir::Instruction& instruction) {
            return is_among(ir::assigned_variables(instruction), variable);
        });
    });
}

bool EntryValues::is_known_on_entry(const E& bound, const std::vector<Binder>& binders) const {
    if (std::holds_alternative<E::Old>(bound.node))
        return true;
    if (const auto* read = std::get_if<E::Read>(&bound.node))
        return is_constant_parameter(read->place->root()) ||
               std::ranges::find(binders, read->place->root(), &Binder::variable) != binders.end();
    bool is_known = true;
    ir::for_each_operand(bound,
                         [&](const ir::Expr& operand) { is_known &= is_known_on_entry(*operand, binders); });
    return is_known;
}

bool EntryValues::keep_memory_for(const E& operand, const std::vector<Binder>& binders) {
    const std::vector<Binder> needed = binders_of(operand, binders);
    if (needed.empty())
        return false;
    context_.predicates_see_the_past |= ir::contains(operand, begins_walk);
    const auto is_known = [&](const Binder& binder) {
        return is_known_on_entry(*binder.low, needed) && is_known_on_entry(*binder.high, needed);
    };
    // A range that applies a function or measures a string may come out otherwise than it does on entry.
    const auto may_change = [](const Binder& binder) {
        return ir::reads_memory(*binder.low) || ir::reads_memory(*binder.high);
    };
    const bool is_range_known = std::ranges::all_of(needed, is_known);
    keeps_precondition_ |= !is_range_known || std::ranges::any_of(needed, may_change);
    if (!is_range_known)
        return true;

    FormulaPrinter printer(context_, names_, this);
    printer.state = {.scope = "gradus_then", .is_on_entry = true, .may_sweep = false};
    std::string loops;
    for (const Binder& binder : needed)
        loops += printer.begin_loop(binder) + " ";
    recordings_.insert(
        fmt::format("GRADUS_RECORD_ALL({}GRADUS_RECORD({}));", loops, printer.value(operand).text));
    return true;
}

void EntryValues::write_past(Code& out) {
    out.add("GRADUS_BEGIN_PAST();");
    out.open();
    out.add("gradus_scope gradus_then = gradus_past_scope(GRADUS_CODE, gradus_past);");
    for (const std::string& recording : recordings_)
        out.add(recording);
    if (keeps_precondition_) {
        FormulaPrinter printer(context_, names_, this);
        printer.state.scope = "gradus_then";
        Occasion occasion = at_entry(function_.contract);
        occasion.needs_ownership = false;
        occasion.is_known_to_hold = true;
        write_check(context_, out, printer, occasion, Transfer::Gather);
    }
    out.close();
    out.add("gradus_forgive();");
    out.add("gradus_seal_past(gradus_past);");
}

void EntryValues::write_entry(Code& out) {
    out.append(evaluations_);
    if (!recordings_.empty() || keeps_precondition_)
        write_past(out);
}

} // namespace gradus::instrument
