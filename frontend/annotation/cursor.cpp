#include "frontend/annotation/cursor.h"

#include "frontend/annotation/spelling.h"

#include <fmt/core.h>

namespace gradus::frontend::annotation {

void fail_too_deep(ir::Location location) {
    fail(location, fmt::format("annotation is nested too deeply: the limit is {} levels", nesting_limit),
         "name a part of it with a 'predicate' or a 'function'");
}

void Cursor::skip_past_closing_parenthesis() {
    for (int depth = 1; depth > 0; next()) {
        if (at(";"))
            fail_expected("')'");
        depth += (at("(") ? 1 : 0) - (at(")") ? 1 : 0);
    }
}

const Token& Cursor::next() {
    const Token& token = peek();
    position_ = std::min(position_ + 1, tokens_.size());
    return token;
}

bool Cursor::accept(std::string_view text) {
    if (!at(text))
        return false;
    next();
    return true;
}

void Cursor::expect(std::string_view text) {
    if (!accept(text))
        fail_expected(fmt::format("'{}'", text));
}

const Token& Cursor::expect_identifier(std::string_view what) {
    if (!at_identifier())
        fail_expected(what);
    return next();
}

void Cursor::fail_expected(std::string_view what) const {
    const Token& found = peek();
    // No rule of the grammar takes these, so here is where they surface.
    const std::string effect =
        fmt::format("'{}' has a side effect, which an annotation may not have", found.text);
    if (found.text == "=")
        throw Error(
            with_fix(problem(found.location, effect, "to compare, write '=='"), found.location, 1, "=="));
    if (is_one_of(found.text, {"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--"}))
        fail(found.location, effect);
    if (found.text == "," && (what == "';'" || what == "')'" || what == "']'"))
        throw Error(with_fix(problem(found.location, "the comma operator is not allowed in an annotation",
                                     "join claims with '&&'"),
                             found.location, 1, " &&"));
    fail(found.location, fmt::format("expected {} before '{}'", what, found.text));
}

Cursor::Level::Level(Cursor& cursor) : cursor_(cursor) {
    if (cursor.depth_ == nesting_limit)
        fail_too_deep(cursor.peek().location);
    ++cursor.depth_;
}

} // namespace gradus::frontend::annotation
