#include "pbt/mutate/common.h"

#include <algorithm>
#include <charconv>

namespace gradus::pbt {
namespace {

using Family = std::vector<std::string_view>;

/// Any operator of a family is well typed where another is, but for pointers.
const Family* family_of(std::string_view spelling) {
    static const std::vector<Family> families = {{"+", "-", "+", "-", "*", "/", "%"},
                                                 {"<", "<=", ">", ">=", "==", "!="},
                                                 {"&", "|", "^", "<<", ">>"},
                                                 {"+=", "-=", "*=", "/=", "%=", "^=", "|=", "&=", ">>="},
                                                 {"++", "--"},
                                                 {"&&", "||"}};
    for (const Family& family : families)
        if (std::ranges::find(family, spelling) != family.end())
            return &family;
    return nullptr;
}

/// Tokens cannot tell `a * b` from `T* b` or `*b`, but the usual spacing can.
bool is_spaced(const Token& before, const Token& token, const Token& after) {
    return before.span.end < token.span.begin && token.span.end < after.span.begin;
}

} // namespace

std::string vary(std::string_view number, Dice& dice) {
    if (dice.percent(25))
        return dice.pick({"0", "1", "(-1)", "31", "32", "127", "255", "65536", "2147483647"});
    int value = 0;
    std::from_chars(number.data(), number.data() + number.size(), value);
    return std::to_string(std::abs(int64_t{value} + dice.pick({-2, -1, 1, 2})));
}

std::optional<Statement> pick_position(const Outline& outline, Dice& dice) {
    return pick_if(outline.statements, dice, &Statement::is_in_block);
}

Edits change_operator_in(const std::vector<Token>& tokens, Dice& dice) {
    std::vector<Token> operators;
    for (size_t i = 1; i + 1 < tokens.size(); ++i)
        if (family_of(tokens[i].text) != nullptr &&
            (tokens[i].text.size() > 1 || is_spaced(tokens[i - 1], tokens[i], tokens[i + 1])))
            operators.push_back(tokens[i]);
    if (operators.empty())
        return {};
    const Token old = dice.pick(operators);
    const auto other = pick_if(*family_of(old.text), dice, [&](auto each) { return each != old.text; });
    return {{old.span, std::string(*other)}};
}

Edits change_constant_in(const std::vector<Token>& tokens, Dice& dice) {
    const auto old =
        pick_if(tokens, dice, [](const Token& each) { return each.kind == Token::Kind::Number; });
    return old ? Edits{{old->span, vary(old->text, dice)}} : Edits();
}

Edits shift_index_in(const std::vector<Token>& tokens, Dice& dice) {
    const auto bracket = pick_if(tokens, dice, [](const Token& each) { return each.text == "]"; });
    return bracket ? Edits{{bracket->span, dice.pick({" + 1]", " - 1]"})}} : Edits();
}

Edits change_variable_in(const std::vector<Token>& tokens, const Outline& outline, Dice& dice) {
    const auto use = pick_if(tokens, dice, [&](const Token& token) {
        return std::ranges::any_of(outline.variables, [&](const Variable& variable) {
            return variable.name == token.text && variable.scope.contains(token.span.begin);
        });
    });
    if (!use)
        return {};
    const std::vector<Variable> visible = outline.variables_at(use->span.begin);
    const Variable& old = *std::ranges::find(visible, use->text, &Variable::name);
    const auto other = pick_if(visible, dice, [&](const Variable& each) {
        return each.name != old.name && (each.type == old.type || (each.is_integer() && old.is_integer()));
    });
    return other ? Edits{{use->span, std::string(other->name)}} : Edits();
}

} // namespace gradus::pbt
