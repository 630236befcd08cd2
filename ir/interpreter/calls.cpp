#include "ir/interpreter/executor.h"
#include "ir/overloaded.h"
#include "ir/traversal.h"

#include <algorithm>

namespace gradus::interpreter {
namespace {

bool uses_old(const ir::Expr& expression) {
    return expression && ir::contains_node<ir::Expression::Old>(*expression);
}

bool uses_old(const ir::Clause& clause) {
    bool found = false;
    ir::for_each_part(clause.formula, [&](const ir::Part& part) {
        ir::for_each_operand(part, [&](const ir::Expr& operand) { found = found || uses_old(operand); });
    });
    return found;
}

bool uses_old(const ir::Instruction& instruction) {
    return match(
        instruction.node, [](const ir::Assert& assertion) { return uses_old(*assertion.site.clause); },
        [](const ir::Fold& fold) {
            return std::ranges::any_of(fold.instance.arguments,
                                       [](const ir::Expr& each) { return uses_old(each); });
        },
        [](const ir::GhostAssign& assign) { return uses_old(assign.value); },
        [](const ir::EnterLoop& enter) {
            return uses_old(enter.loop->invariant) || uses_old(enter.loop->measure);
        },
        [](const auto&) { return false; });
}

} // namespace

bool is_passed_alike(const ir::Type& a, const ir::Type& b) {
    return a.kind == b.kind && a.size == b.size && a.is_signed == b.is_signed;
}

void Executor::execute(const ir::Call& call) {
    const uint64_t pointer = call.callee == nullptr ? word(evaluator_.value(*call.pointer)) : 0;
    Arguments arguments{.values = evaluator_.values(call.arguments)};
    arguments.types.reserve(call.arguments.size());
    for (const ir::Expr& argument : call.arguments)
        arguments.types.push_back(argument->type);
    if (call.callee != nullptr)
        return set(call.result, call_directly(call, arguments));

    const ir::Function* function = machine_.function_at(pointer);
    if (function == nullptr ||
        (call.result != nullptr && !is_passed_alike(*call.result->type, *function->result)))
        monitor_.unsupported("a call through a pointer to no function of that type");
    set(call.result, call_from_outside(*function, arguments));
}

Value Executor::call_directly(const ir::Call& call, const Arguments& arguments) {
    if (std::optional<Value> result = try_long_jump(call, arguments))
        return std::move(*result);
    if (call.interceptor) {
        try {
            return library_.call_checked(*call.callee, arguments);
        } catch (const StrayAccess& stray) {
            fail(call.interceptor->ownership, stray.reason);
        }
    }
    const Bindings parameters(machine_, call.contract->parameters, arguments.values);
    Footprint given = meet_precondition(call);
    if (call.decreases) {
        const Integer measure = natural_measure(*call.contract->measure, *call.decreases);
        if (!frame_->measure || measure >= *frame_->measure)
            fail(*call.decreases, "the measure does not decrease");
    }
    return enter(*call.callee, arguments, std::move(given));
}

Footprint Executor::meet_precondition(const ir::Call& call) {
    const ir::ClauseSite site{&call.contract->precondition, call.first_precondition};
    if (!call.callee->is_library)
        return meet(site, Use::Precondition);
    // The contract of `memmove` compares unrelated pointers, but holds whichever comes first.
    const bool was_repeatable = monitor_.record.is_repeatable;
    Footprint named = meet(site, Use::Holding);
    monitor_.record.is_repeatable = was_repeatable;
    return named;
}

Value Executor::call_from_outside(const ir::Function& function, const Arguments& arguments) {
    const ir::Contract& contract = function.contract;
    for (size_t i = 0; i < contract.parameters.size(); ++i)
        if (i >= arguments.types.size() ||
            !is_passed_alike(*arguments.types[i], *contract.parameters[i]->type))
            monitor_.unsupported("a call of '" + function.source_name + "' with arguments of other types");
    const Bindings parameters(machine_, contract.parameters, arguments.values);
    Footprint given;
    try {
        if (function.body)
            given = evaluator_.test(contract.precondition, Use::Precondition);
    } catch (const Unmet& unmet) {
        monitor_.record.failed_kind = ir::ObligationKind::Requires;
        monitor_.record.failed_at = contract.precondition.conjuncts.at(unmet.conjunct).location;
        monitor_.stop(Run::Ending::CheckFailed, unmet.reason);
    }
    return enter(function, arguments, std::move(given));
}

Value Executor::enter(const ir::Function& function, const Arguments& arguments, Footprint given) {
    const ir::Contract& contract = function.contract;
    if (function.is_trusted)
        monitor_.unsupported("'" + function.source_name + "', which is left unchecked");
    if (!function.body) {
        if (!function.is_library && (contract.precondition.location.file != nullptr ||
                                     contract.postcondition.location.file != nullptr))
            monitor_.unsupported("'" + function.source_name + "', which has a contract but no body");
        return library_.call(function, arguments);
    }

    const Monitor::Level level(monitor_);
    const Summary& summary = summary_of(function);
    Bindings variables(machine_, function.body->parameters, arguments.values);
    monitor_.step(summary.locals.size());
    for (Value* local : summary.locals)
        variables.bind(*local, Value());
    const Scoped named(evaluator_.named_on_entry, summary.looks_back ? given : Footprint());
    if (contract.precondition.is_precise)
        machine_.ownership.enter_call(std::move(given));
    if (summary.looks_back)
        machine_.memory.remember();
    const Scoped owner(evaluator_.owner_on_entry, machine_.ownership.acting);
    Frame frame{.body = &*function.body,
                .caller = frame_,
                .measure = contract.measure ? evaluator_.try_measure(*contract.measure) : std::nullopt};
    if (function.is_variadic) {
        frame.first_variadic = variadic_arguments_.size();
        for (size_t i = contract.parameters.size(); i < arguments.values.size(); ++i)
            variadic_arguments_.emplace_back(arguments.values[i], arguments.types[i]);
        variadic_arguments_.emplace_back();
    }
    const Scoped running(frame_, &frame);

    Value result = leave(function, run_body(*function.body));
    if (summary.looks_back)
        machine_.memory.forget();
    monitor_.record.returned.insert(&function);
    return result;
}

Value Executor::leave(const ir::Function& function, const ir::Return& exit) {
    const ir::Contract& contract = function.contract;
    Value result = exit.value ? evaluator_.value(*exit.value) : Value();
    for (Object* block : frame_->alloca_blocks)
        machine_.memory.end(*block);
    const Scoped binding(machine_.slot(contract.result), result);
    const Footprint returned =
        meet({&contract.postcondition, exit.first_postcondition},
             contract.frames_postcondition() ? Use::FramedPostcondition : Use::Holding);
    if (contract.frames_postcondition())
        machine_.ownership.leave(returned.owned);
    else if (contract.precondition.is_precise)
        machine_.ownership.leave();
    return result;
}

const Executor::Summary& Executor::summary_of(const ir::Function& function) {
    const auto [known, is_new] = summaries_.try_emplace(&function);
    Summary& summary = known->second;
    if (is_new) {
        for (const ir::Variable* local : function.body->locals)
            summary.locals.push_back(&machine_.slot(local));
        summary.looks_back = uses_old(function.contract.postcondition);
        for (const ir::Block& block : function.body->blocks)
            for (const ir::Instruction& instruction : block.instructions)
                summary.looks_back = summary.looks_back || uses_old(instruction);
    }
    return summary;
}

} // namespace gradus::interpreter
