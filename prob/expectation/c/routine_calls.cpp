#include "ir/chance.h"
#include "ir/traversal.h"
#include "prob/expectation/c/routine_builder.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::bounds {
namespace {

/// With no loop, and no call but of the library.
bool is_simple(const ir::Body& body) {
    const auto calls_code = [](const ir::Instruction& instruction) {
        const auto* call = std::get_if<ir::Call>(&instruction.node);
        return call != nullptr && (call->callee == nullptr || call->callee->body);
    };
    return std::ranges::none_of(body.blocks, [&](const ir::Block& block) {
        return block.loop_head || std::ranges::any_of(block.instructions, calls_code);
    });
}

bool never_returns(const ir::Function& function) {
    static const std::set<std::string_view> names = {"abort", "exit", "_Exit", "__assert_fail"};
    return !function.body && names.contains(function.source_name);
}

} // namespace

std::optional<Integer> RoutineBuilder::constant_of(const ir::Expression& expression, const Frame& frame) {
    if (const auto* constant = std::get_if<ir::Expression::Constant>(&expression.node))
        return constant->value;
    const auto known = frame.constants.find(ir::variable_read_by(expression));
    return known != frame.constants.end() ? std::optional(known->second) : std::nullopt;
}

bool RoutineBuilder::write_call(const ir::Call& call, const Position& position) {
    if (call.callee == nullptr)
        throw Untranslatable{"a call through a pointer"};
    const ir::Function& callee = *call.callee;
    Frame& caller = *position.frame;
    const std::string result = call.result != nullptr ? name_of(caller, *call.result) : "";
    if (ir::law_of(callee)) {
        write_draw(call, caller, result.empty() ? "value'" : result);
        return true;
    }
    if (never_returns(callee)) {
        jump(Failed);
        return false;
    }
    if (!callee.body || callee.is_weak || callee.is_trusted || callee.is_variadic ||
        call.arguments.size() != callee.contract.parameters.size())
        throw Untranslatable{"the call of '" + callee.source_name + "'"};

    Frame& frame = enter(call, caller);
    frame.result = result;
    if (const ir::Bound* bound = bound_to_use(callee)) {
        use_bound(*bound, frame);
        return true;
    }
    size_t depth = 0;
    for (const Frame* outer = &caller; outer != nullptr; outer = outer->caller)
        depth += outer->function == &callee ? 1 : 0;
    routine_.is_under |= depth > inlining_.depth;
    if (depth > inlining_.depth) {
        jump(Failed);
    } else {
        frame.continuation = piece_at({&caller, position.block, position.instruction + 1});
        jump(piece_at({&frame, 0}));
    }
    return false;
}

void RoutineBuilder::write_draw(const ir::Call& call, Frame& frame, const std::string& result) {
    const ir::Law law = *ir::law_of(*call.callee);
    if (law == ir::Law::UniformInt) {
        const std::optional<Integer> low = constant_of(*call.arguments[0], frame),
                                     high = constant_of(*call.arguments[1], frame);
        if (!low || !high || *low > *high)
            throw Untranslatable{"a 'gr_uniform_int' whose ends are not constants"};
        emit(fmt::format("die' = unif(0, {})", numeral(*high - *low)));
        return emit(fmt::format("{} = die' + {}", result, numeral(*low)));
    }
    if (law == ir::Law::Bernoulli) {
        const std::string chance = phrases(frame).real(*call.arguments[0]);
        require(fmt::format("0 <= {0} && {0} <= 1", chance));
        emit(fmt::format("coin' = flip(nonneg({}))", chance));
    } else if (law == ir::Law::Choice) {
        emit(bound_.is_upper ? "cohavoc coin'" : "havoc coin'");
    } else {
        throw Untranslatable{fmt::format("the continuous draw '{}'", ir::to_string(law))};
    }
    emit(result + " = " + flag("coin'"));
}

RoutineBuilder::Frame& RoutineBuilder::enter(const ir::Call& call, Frame& caller) {
    Frame& frame = frames_.emplace_back(Frame{call.callee, &caller});
    const ir::Body& body = *call.callee->body;
    for (size_t i = 0; i < call.arguments.size(); ++i) {
        const ir::Expression& argument = *call.arguments[i];
        if (argument.type->is_pointer()) {
            bind_parameter(frame, i, phrases(caller).array_behind(argument));
            continue;
        }
        const std::string value = value_in_code(argument, caller);
        const std::string name = declare(body.parameters.at(i)->source_name, argument.type, false);
        emit(fmt::format("{} = {}", name, value));
        bind_parameter(frame, i, name);
        if (const std::optional<Integer> constant = constant_of(argument, caller);
            constant && !assigns(body, body.parameters[i]))
            frame.constants.emplace(body.parameters[i], *constant);
    }
    check(frame, {&call.contract->precondition, call.first_precondition});
    leave_out(call.decreases);
    return frame;
}

/// An upper bound of the callee on the same kind of quantity, which counts at least the ticks that this one
/// does.
const ir::Bound* RoutineBuilder::bound_to_use(const ir::Function& callee) const {
    const auto stated = subject_.expectations.bounds.find(&callee);
    if (!inlining_.uses_bounds || stated == subject_.expectations.bounds.end() || is_simple(*callee.body) ||
        reads_ticks(bound_))
        return nullptr;
    if (&callee == claim_.function)
        return &bound_;
    const auto found = std::ranges::find_if(stated->second, [&](const ir::Bound& each) {
        return each.is_upper && each.is_probability == bound_.is_probability && !reads_ticks(each) &&
               each.tick_weight >= bound_.tick_weight &&
               (each.quantity == nullptr) == (bound_.quantity == nullptr);
    });
    return found != stated->second.end() ? &*found : nullptr;
}

/// The callee's limit is paid now, and its quantity is later taken off the outcome. That is sound, since the
/// outcome is at most that quantity and what exceeds it.
void RoutineBuilder::use_bound(const ir::Bound& bound, Frame& callee) {
    routine_.is_over = true;
    routine_.assumed.push_back(&bound);
    emit(fmt::format("tick nonneg({})", phrases(callee).real(*bound.limit)));
    const ir::Contract& contract = callee.function->contract;
    if (contract.result != nullptr)
        emit_arbitrary(name_of(callee, *contract.result), *contract.result->type);
    require(checked(contract.postcondition, callee).text);
    const std::string quantity = quantity_of(bound, callee);
    require(quantity + " >= 0");
    emit("paid' = paid' + " + quantity);
    if (!callee.result.empty())
        emit(fmt::format("{} = {}", callee.result, name_of(callee, *contract.result)));
}

} // namespace gradus::bounds
