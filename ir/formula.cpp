#include "ir/formula.h"

#include "ir/overloaded.h"

#include <algorithm>

namespace gradus::ir {

void for_each_part(const Formula& formula, const std::function<void(const Part&)>& visit) {
    for (const Part& part : formula) {
        visit(part);
        if (const auto* choice = std::get_if<Part::Choice>(&part.node)) {
            for_each_part(choice->if_true, visit);
            for_each_part(choice->if_false, visit);
        } else if (const auto* each = std::get_if<Part::Each>(&part.node)) {
            for_each_part(each->body, visit);
        }
    }
}

bool any_part(const Formula& formula, const std::function<bool(const Part&)>& test) {
    bool found = false;
    for_each_part(formula, [&](const Part& part) { found = found || test(part); });
    return found;
}

void for_each_operand(const Part& part, const std::function<void(const Expr&)>& visit) {
    const auto each = [&](const auto&... operands) { (visit(operands), ...); };
    match(
        part.node, [&](const Part::Pure& pure) { each(pure.condition); },
        [&](const Part::Access& access) {
            match(
                access.region.node,
                [&](const Region::Object& object) { for_each_operand(*object.place, visit); },
                [&](const Region::Range& range) { each(range.pointer, range.low, range.high); },
                [&](const Region::String& string) { each(string.pointer); });
        },
        [&](const Part::Freeable& freeable) { each(freeable.pointer, freeable.count); },
        [&](const Part::Holds& holds) { std::ranges::for_each(holds.instance.arguments, visit); },
        [&](const Part::Choice& choice) { each(choice.condition); },
        [&](const Part::Each& all) { each(all.low, all.high); });
}

bool names_memory(const Part& part) {
    const auto* holds = std::get_if<Part::Holds>(&part.node);
    return std::holds_alternative<Part::Access>(part.node) ||
           std::holds_alternative<Part::Freeable>(part.node) ||
           (holds != nullptr && holds->instance.predicate->touches_memory);
}

bool is_loan(const Part& part) {
    const auto* access = std::get_if<Part::Access>(&part.node);
    const auto* holds = std::get_if<Part::Holds>(&part.node);
    return (access != nullptr && access->is_loan) || (holds != nullptr && holds->is_loan);
}

bool owns_anything(const Formula& formula) {
    return any_part(formula, [](const Part& part) { return names_memory(part) && !is_loan(part); });
}

} // namespace gradus::ir
