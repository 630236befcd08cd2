// `\result`, `\old`, the quantifiers and their like.
#include "frontend/annotation/parser.h"
#include "frontend/annotation/spelling.h"

#include <fmt/core.h>

namespace gradus::frontend::annotation {
namespace {

using ir::Expr;
using E = ir::Expression;

} // namespace

// backslash_form = "\result" | old | quantifier | "\strlen" "(" expression ")"
//                | "\strnlen" "(" expression "," expression ")"
Term Parser::backslash_form() {
    const size_t start = cursor_.position();
    const Token& word = cursor_.peek();
    if (word.text == "\\old")
        return old();
    if (word.text == "\\forall" || word.text == "\\exists")
        return quantifier();
    cursor_.next();
    if (is_one_of(word.text, {"\\strlen", "\\strnlen"})) {
        const Cursor::Level level(cursor_);
        cursor_.expect("(");
        const Term string = expression();
        E::StringLength length{string_pointer(string)};
        unsigned height = string.height;
        if (word.text == "\\strnlen") {
            cursor_.expect(",");
            const Term limit = expression();
            length.limit = integer(limit, "the limit of a length");
            height = std::max(height, limit.height);
        }
        cursor_.expect(")");
        return finish(make_expr(typing_.types().exact(), std::move(length)), start, height);
    }
    if (is_one_of(word.text, {"\\expected", "\\probability"}))
        fail(word.location, fmt::format("'{}' may stand only at the start of an 'ensures'", word.text),
             fmt::format("the form is 'ensures {}(e) <= bound;', or with '>=' or '=='", word.text));
    if (word.text == "\\ticks") {
        if (!setting_.may_count_ticks || is_inside_old_)
            fail(word.location,
                 "'\\ticks' may stand only in '\\expected', '\\probability' and 'loop_expectation'");
        const ir::Variable*& ticks = context_.expectations.ticks;
        if (ticks == nullptr)
            ticks = new_variable("ticks", word.location, typing_.types().exact());
        return finish(value_of(ticks), start);
    }
    if (word.text != "\\result")
        fail_suggesting(word.location, fmt::format("unknown name '{}'", word.text),
                        closest(word.text, {"\\result", "\\old", "\\forall", "\\exists", "\\strlen",
                                            "\\strnlen", "true", "false", "NULL"}));
    if (!setting_.is_postcondition)
        fail(word.location, "'\\result' may stand only in 'ensures'");
    if (setting_.result == nullptr)
        fail(word.location, "'\\result' in a function that returns 'void'");
    if (is_inside_old_)
        fail(word.location, "'\\old' cannot use '\\result', which has no value on entry");
    return finish(place_of(setting_.result), start);
}

// old = "\old" "(" expression ")"
Term Parser::old() {
    const Cursor::Level level(cursor_);
    const size_t start = cursor_.position();
    const Token& word = cursor_.next();
    if (setting_.entry_scope == nullptr)
        fail(word.location, "'\\old' may stand only in 'ensures' and inside a function's body");
    cursor_.expect("(");
    const bool is_nested = std::exchange(is_inside_old_, true);
    const Term operand = expression();
    is_inside_old_ = is_nested;
    cursor_.expect(")");

    if (const auto* whole = std::get_if<ir::PlacePtr>(&operand.node); whole && !(*whole)->type->is_scalar())
        fail(where(operand), fmt::format("'\\old' needs a scalar, not {}", quoted(*(*whole)->type)),
             "put the member or the element inside: '\\old(s.f)', '\\old(a[i])'");
    const Expr inner = value(operand);
    return finish(is_nested ? inner : make_expr(inner->type, E::Old{inner}), start, operand.height);
}

// quantifier = ("\forall" | "\exists") name "in" conditional ".." conditional ":" expression
Term Parser::quantifier() {
    const Cursor::Level level(cursor_);
    const size_t start = cursor_.position();
    const Token& word = cursor_.next();
    const Token& name = cursor_.expect_identifier("the name of a variable");
    if (!cursor_.accept("in"))
        fail(cursor_.peek().location, fmt::format("expected 'in' before '{}'", cursor_.peek().text),
             fmt::format("a quantifier has a range and no type: '{} i in 0..n: ...'", word.text));
    const Term from = conditional();
    Expr low = integer(from, "the start of a range");
    cursor_.expect("..");
    const Term to = conditional();
    Expr high = integer(to, "the end of a range");
    cursor_.expect(":");

    const ir::Variable* bound = new_variable(name.text, name.location, typing_.types().exact());
    bind(bound);
    std::vector<Term> body;
    body.push_back(expression());
    bound_.pop_back();

    const bool is_universal = word.text == "\\forall";
    const unsigned height = std::max({from.height, to.height, body[0].height});
    if (is_universal && body[0].owns)
        return finish(Term::Each{bound, std::move(low), std::move(high), std::move(body)}, start, height);
    return finish(make_expr(typing_.types().boolean(),
                            E::Quantifier{is_universal, bound, low, high, condition(body[0])}),
                  start, height);
}

} // namespace gradus::frontend::annotation
