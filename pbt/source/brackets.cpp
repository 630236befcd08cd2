#include "pbt/source/brackets.h"

#include <algorithm>

namespace gradus::pbt {

bool is_one_of(std::string_view text, Spellings spellings) {
    return std::ranges::find(spellings, text) != spellings.end();
}

Span span_of(Tokens tokens) {
    return tokens.empty() ? Span() : Span{tokens.front().span.begin, tokens.back().span.end};
}

size_t unit_length(Tokens tokens) {
    int depth = 0;
    for (size_t i = 0; i < tokens.size(); ++i) {
        depth += is_one_of(tokens[i].text, {"(", "[", "{"}) ? 1 : 0;
        depth -= is_one_of(tokens[i].text, {")", "]", "}"}) ? 1 : 0;
        if (depth <= 0)
            return i + 1;
    }
    return tokens.size();
}

Tokens inside(Tokens brackets) {
    return brackets.size() < 2 ? Tokens() : brackets.subspan(1, brackets.size() - 2);
}

size_t find_outer(Tokens tokens, Spellings wanted) {
    size_t i = 0;
    while (i < tokens.size() && !is_one_of(tokens[i].text, wanted))
        i += unit_length(tokens.subspan(i));
    return i;
}

std::vector<Tokens> split(Tokens tokens, Spellings separators) {
    std::vector<Tokens> pieces;
    while (!tokens.empty()) {
        const size_t length = find_outer(tokens, separators);
        if (length > 0)
            pieces.push_back(tokens.first(length));
        tokens = tokens.subspan(std::min(length + 1, tokens.size()));
    }
    return pieces;
}

std::vector<Span> spans_of(const std::vector<Tokens>& pieces) {
    std::vector<Span> spans;
    std::ranges::transform(pieces, std::back_inserter(spans), span_of);
    return spans;
}

} // namespace gradus::pbt
