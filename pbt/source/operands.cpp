#include "pbt/source/operands.h"

#include "pbt/source/brackets.h"

namespace gradus::pbt {
namespace {

/// What the loosest operators separate.
std::vector<Tokens> operands_of(Tokens tokens) {
    for (const Spellings level : {Spellings{"?", ":", "==>"},
                                  {"&&", "||"},
                                  {"==", "!=", "<", "<=", ">", ">="},
                                  {"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"}})
        if (std::vector<Tokens> pieces = split(tokens, level); pieces.size() > 1)
            return pieces;
    return {};
}

void add_operand_lists(Tokens tokens, unsigned depth, std::vector<std::vector<Span>>& lists) {
    if (depth > deepest_nesting)
        return;
    for (Tokens expression : split(
             tokens, {";", "=", "return", "requires", "ensures", "preserves", "loop_invariant", "assert"})) {
        std::vector<Tokens> parts = split(expression, {","});
        if (parts.size() < 2)
            parts = operands_of(expression);
        if (!parts.empty())
            lists.push_back(spans_of(parts));
        else
            for (; !expression.empty(); expression = expression.subspan(unit_length(expression)))
                parts.push_back(inside(expression.first(unit_length(expression))));
        for (const Tokens part : parts)
            add_operand_lists(part, depth + 1, lists);
    }
}

} // namespace

std::vector<std::vector<Span>> operand_lists(const Outline& outline) {
    std::vector<std::vector<Span>> lists;
    add_operand_lists(outline.code, 0, lists);
    add_operand_lists(outline.formulas, 0, lists);
    for (const Token& directive : outline.directives)
        add_operand_lists(tokenize(directive, outline.dialect), 0, lists);
    return lists;
}

} // namespace gradus::pbt
