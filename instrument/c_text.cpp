#include "instrument/c_text.h"

#include "ir/print.h"

#include <algorithm>
#include <fmt/format.h>
#include <limits>

namespace gradus::instrument {
namespace {

std::string on_one_line(std::string text) {
    std::ranges::replace(text, '\n', ' ');
    return text;
}

} // namespace

Term prefix(std::string_view op, const Term& operand) {
    const bool would_merge = op == "-" && operand.text.starts_with('-');
    return {std::string(op) + operand.at(would_merge ? Precedence::Postfix : Precedence::Prefix),
            Precedence::Prefix};
}

Term infix(const Term& left, ir::BinaryOp op, const Term& right) {
    if (op == ir::BinaryOp::Implies)
        return infix(prefix("!", left), ir::BinaryOp::Or, right);
    const Precedence level = precedence_of(op);
    return {fmt::format("{} {} {}", left.at(level), ir::to_string(op), right.at(tighter(level))), level};
}

Term cast(std::string_view type, const Term& operand) {
    return prefix(fmt::format("({})", type), operand);
}

Term choose(const Term& condition, const Term& if_true, const Term& if_false) {
    return {fmt::format("{} ? {} : {}", condition.at(Precedence::Or), if_true.text, if_false.text),
            Precedence::Conditional};
}

Term call(std::string_view function, const std::vector<std::string>& arguments) {
    return {fmt::format("{}({})", function, join(arguments))};
}

Term literal(const Integer& value) {
    const Integer long_max = std::numeric_limits<int64_t>::max();
    if (value == -long_max - 1)
        return {fmt::format("-{} - 1", long_max.str()), Precedence::Sum};
    if (abs(value) <= long_max)
        return {value.str(), value < 0 ? Precedence::Prefix : Precedence::Postfix};
    if (value >> 128 > 0 || value < -(Integer(1) << 127))
        return {value.str() + "wb", Precedence::Prefix};
    if (value < 0)
        return prefix("-", cast("gradus_wide", literal(-value)));
    if (value >> 64 == 0)
        return {value.str() + "UL"};
    return {fmt::format("(gradus_unsigned_wide){}UL << 64 | {}UL", Integer(value >> 64).str(),
                        Integer(value & std::numeric_limits<uint64_t>::max()).str()),
            Precedence::BitOr};
}

std::string join(const std::vector<std::string>& items, std::string_view separator) {
    return fmt::format("{}", fmt::join(items, separator));
}

std::string note(const ir::Location& location, std::string_view text) {
    return on_one_line(fmt::format("{}: note: {}", ir::to_string(location), text));
}

std::string site(const ir::Obligation& obligation, std::string_view extra_note) {
    std::vector<std::string> lines = {on_one_line(ir::to_string(obligation.location)),
                                      std::string(ir::to_string(obligation.kind)),
                                      on_one_line(obligation.text)};
    if (obligation.related.file != nullptr)
        lines.push_back(note(obligation.related, obligation.related_text));
    if (!extra_note.empty())
        lines.emplace_back(extra_note);
    return quote(join(lines, "\n"));
}

} // namespace gradus::instrument
