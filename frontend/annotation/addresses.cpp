// Finds the locals that a clause makes memory. That is settled before any clause is parsed, from tokens
// alone.
#include "frontend/annotation/parser.h"

namespace gradus::frontend::annotation {
namespace {

/// Whether the `&` at `index` has no left operand. After `(name)` it is taken to have one.
bool is_prefix_operator(Span tokens, size_t index) {
    if (index == 0)
        return true;
    const Token& previous = tokens[index - 1];
    if (previous.text == ")")
        return index >= 2 && (tokens[index - 2].text == "*" || is_type_keyword(tokens[index - 2].text));
    return previous.kind == Token::Kind::Punctuator && previous.text != "]";
}

} // namespace

std::vector<std::string> names_under_address_of(const RawClause& clause) {
    std::vector<std::string> names;
    for (size_t index = 0; index < clause.tokens.size(); ++index) {
        if (clause.tokens[index].text != "&" || !is_prefix_operator(clause.tokens, index))
            continue;
        Cursor cursor(clause);
        cursor.move_to(index + 1);
        while (cursor.at("("))
            cursor.next();
        const Token& name = cursor.next();
        while (cursor.at(")"))
            cursor.next();
        // An array is memory already, and `&p[i]` and `&s.p->f` take no address of `p` or `s`.
        if (name.kind != Token::Kind::Identifier || cursor.at("["))
            continue;
        while (cursor.accept("."))
            cursor.next();
        if (!cursor.at("->"))
            names.push_back(name.text);
    }
    return names;
}

} // namespace gradus::frontend::annotation
