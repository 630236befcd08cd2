#include "static/inspect/conjuncts.h"

#include "ir/overloaded.h"
#include "ir/print.h"
#include "static/infer/expressions.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::inspect {

using ir::Expr;

std::string conjunction_of(const Texts& conjuncts) {
    return fmt::format("{}", fmt::join(conjuncts, " && "));
}

std::string freeable_text(std::string_view pointer, std::string_view count) {
    return count == "1" ? fmt::format("freeable({})", pointer)
                        : fmt::format("freeable({}, {})", pointer, count);
}

std::string range_text(const Expr& pointer, std::string_view low, std::string_view high) {
    // The printer knows whether the pointer needs parentheses.
    std::string text = to_string(*infer::pointee(pointer, infer::number(1)));
    return text.replace(text.size() - 2, 1, fmt::format("{}..{}", low, high));
}

std::string conjunct_text(const ir::Part& part, const std::function<Expr(const Expr&)>& translate) {
    const auto text = [&](const Expr& expression) { return to_string(*translate(expression)); };
    return match(
        part.node, [&](const ir::Part::Pure& pure) { return text(pure.condition); },
        [&](const ir::Part::Access& access) {
            const char* word = access.is_loan ? "readable" : "acc";
            return match(
                access.region.node,
                [&](const ir::Region::Object& object) {
                    return fmt::format("{}({})", word, text(infer::read(object.place)));
                },
                [&](const ir::Region::Range& range) {
                    return fmt::format(
                        "{}({})", word,
                        range_text(translate(range.pointer), text(range.low), text(range.high)));
                },
                [&](const ir::Region::String& string) {
                    return fmt::format("{}({})", access.is_loan ? "cstring" : "string", text(string.pointer));
                });
        },
        [&](const ir::Part::Freeable& right) {
            return freeable_text(text(right.pointer), text(right.count));
        },
        [&](const ir::Part::Holds& holds) {
            ir::Instance instance = holds.instance;
            std::ranges::transform(instance.arguments, instance.arguments.begin(), translate);
            return holds.is_loan ? "readable(" + to_string(instance) + ")" : to_string(instance);
        },
        [](const auto&) { return std::string(); });
}

} // namespace gradus::inspect
