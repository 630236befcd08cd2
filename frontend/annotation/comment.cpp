// Tells annotations from ordinary comments and from near misses, and splits them into clauses.
#include "frontend/annotation/error.h"
#include "frontend/annotation/lexer.h"
#include "frontend/annotation/spelling.h"
#include "ir/scanner.h"

#include <fmt/core.h>

namespace gradus::frontend::annotation {
namespace {

const std::map<std::string, Keyword>& keywords() {
    static const std::map<std::string, Keyword> table = {
        {"requires", Keyword::Requires},
        {"ensures", Keyword::Ensures},
        {"preserves", Keyword::Preserves},
        {"decreases", Keyword::Decreases},
        {"may_ensure", Keyword::MayEnsure},
        {"loop_invariant", Keyword::LoopInvariant},
        {"assert", Keyword::Assert},
        {"fold", Keyword::Fold},
        {"unfold", Keyword::Unfold},
        {"predicate", Keyword::Predicate},
        {"function", Keyword::Function},
        {"ghost", Keyword::Ghost},
        {"lemma", Keyword::Lemma},
        {"passert", Keyword::Passert},
        {"tick", Keyword::Tick},
        {"loop_expectation", Keyword::LoopExpectation},
    };
    return table;
}

/// Where the word that names the clause is: ACSL writes `loop invariant`.
size_t word_index(Span clause) {
    return clause.size() > 1 && clause[0].text == "loop" ? 1 : 0;
}

/// The keyword that the clause's first word misspells, or that other languages call so; or nothing.
std::string intended_keyword(Span clause) {
    const std::string& word = clause[word_index(clause)].text;
    if (is_one_of(word, {"invariant", "maintains"}))
        return "loop_invariant";
    if (is_one_of(word, {"variant", "loop_variant"}))
        return "decreases";
    if (is_one_of(word, {"pre", "precondition"}))
        return "requires";
    if (is_one_of(word, {"post", "postcondition"}))
        return "ensures";
    std::vector<std::string> names;
    for (const auto& [name, keyword] : keywords())
        names.push_back(name);
    return closest(word, names);
}

bool holds_code(Span clause) {
    return is_one_of(clause.front().text, {"ghost", "lemma"});
}

/// Where the first clause ends. In ghost code, that is where its statement does.
size_t clause_length(Span tokens) {
    if (!holds_code(tokens))
        return std::min<size_t>(std::ranges::find(tokens, ";", &Token::text) - tokens.begin() + 1,
                                tokens.size());
    int depth = 0;
    bool awaits_body = tokens.front().text == "lemma"; // Until then, a `;` ends only an inner clause.
    for (size_t length = 1; length <= tokens.size(); ++length) {
        const std::string& text = tokens[length - 1].text;
        depth += (text == "{" ? 1 : 0) - (text == "}" ? 1 : 0);
        awaits_body = text != "}" && (awaits_body || is_one_of(text, {"while", "for"}));
        const bool goes_on = length < tokens.size() && tokens[length].text == "else";
        if (depth <= 0 && !awaits_body && is_one_of(text, {";", "}"}) && !goes_on)
            return length;
    }
    return tokens.size();
}

/// Each keeps the token that ends it, if it has one.
std::vector<Span> split_into_clauses(Span tokens) {
    std::vector<Span> pieces;
    while (!tokens.empty()) {
        const Span piece = tokens.first(clause_length(tokens));
        if (piece.front().text != ";")
            pieces.push_back(piece);
        tokens = tokens.subspan(piece.size());
    }
    return pieces;
}

bool is_terminated(Span clause) {
    return clause.back().text == ";" || (holds_code(clause) && clause.back().text == "}");
}

/// Whether the clause goes on with two words in a row, as a sentence does and no formula.
bool is_prose(Span clause) {
    const Span rest = clause.subspan(word_index(clause) + 1);
    return rest.size() >= 2 && rest[0].kind == Token::Kind::Identifier &&
           rest[1].kind == Token::Kind::Identifier && !is_one_of(rest[0].text, {"unfolding", "sizeof"});
}

bool has_operator(Span clause) {
    return std::ranges::any_of(clause, [](const Token& token) {
        return token.kind == Token::Kind::Backslash ||
               is_one_of(token.text, {"(", "?", "==", "!=", "<", "<=", ">", ">=", "&&", "||", "->"});
    });
}

bool resembles_clause(Span clause) {
    return is_terminated(clause) || (has_operator(clause) && !is_prose(clause));
}

bool starts_with_keyword(Span clause) {
    const std::string& word = clause.front().text;
    // Documentation tools have `@function name`, and prose has ghosts, lemmas and ticks.
    if (is_one_of(word, {"function", "tick"}) || holds_code(clause))
        return is_terminated(clause) || has_operator(clause) ||
               (word == "ghost" && std::ranges::any_of(clause, [](const Token& token) {
                    return is_one_of(token.text, {"=", "+=", "-=", "++", "--", "{"});
                }));
    return keywords().contains(word);
}

/// The tags of documentation tools that are also other languages' names for a clause.
bool is_documentation_tag(Span clause) {
    return is_one_of(clause.front().text, {"pre", "post", "invariant"}) && !is_terminated(clause);
}

bool is_misspelt(Span clause) {
    return !keywords().contains(clause.front().text) && !is_documentation_tag(clause) &&
           !intended_keyword(clause).empty();
}

ir::Diagnostic unknown_clause(Span clause, std::string hint = "",
                              ir::Severity severity = ir::Severity::Error) {
    const Token& word = clause[word_index(clause)];
    const std::string message =
        fmt::format("unknown clause '{}{}'", word_index(clause) == 1 ? "loop " : "", word.text);
    ir::Location words = word.location;
    if (const ir::Location& first = clause.front().location; first.line == words.line)
        words = {first.file, first.line, first.column, end_of(word).column - first.column};
    return suggesting(problem(clause.front().location, message, std::move(hint), severity),
                      intended_keyword(clause), words);
}

bool is_annotation(const std::vector<Span>& clauses) {
    const Span first = clauses.front();
    return starts_with_keyword(first) || (is_misspelt(first) && resembles_clause(first)) ||
           std::ranges::any_of(
               clauses, [](Span clause) { return starts_with_keyword(clause) && is_terminated(clause); });
}

/// For a comment that starts like an annotation, but may well be meant for another tool.
void warn_if_doubtful(Span first, ir::Diagnostics& diagnostics) {
    if (first.front().kind != Token::Kind::Identifier || first.size() < 2 || is_prose(first))
        return;
    if (is_terminated(first) || is_misspelt(first))
        diagnostics.push_back(
            unknown_clause(first, "this is read as an ordinary comment", ir::Severity::Warning));
}

void read_clause(Span piece, std::vector<RawClause>& clauses) {
    const Token& word = piece.front();
    const auto keyword = keywords().find(word.text);
    if (keyword == keywords().end())
        throw Error(unknown_clause(piece));
    if (const auto stray = std::ranges::find_if(piece, is_stray); stray != piece.end())
        fail(stray->location, is_one_of(stray->text, {"'", "\""})
                                  ? fmt::format("missing terminating {} character", stray->text)
                                  : "unexpected character in an annotation");
    if (holds_code(piece)) {
        clauses.push_back(
            {keyword->second, word.location, {piece.begin() + 1, piece.end()}, end_of(piece.back())});
        return;
    }
    if (is_terminated(piece)) {
        const bool is_bound =
            keyword->second == Keyword::Ensures && is_one_of(piece[1].text, {"\\expected", "\\probability"});
        clauses.push_back({is_bound ? Keyword::Bound : keyword->second,
                           word.location,
                           {piece.begin() + 1, piece.end() - 1},
                           piece.back().location});
        return;
    }
    // A definition is kept, or each use of it would be another error.
    const ir::Location end = end_of(piece.back());
    if (keyword->second == Keyword::Predicate || keyword->second == Keyword::Function)
        clauses.push_back({keyword->second, word.location, {piece.begin() + 1, piece.end()}, end});
    const bool is_cut_short =
        piece.back().kind == Token::Kind::Punctuator && !is_one_of(piece.back().text, {")", "]", "?"});
    const std::string message = fmt::format("expected ';' at the end of the '{}' clause", word.text);
    if (is_cut_short)
        fail(end, message, "a clause of several lines goes in one /*@ ... @*/ comment");
    throw Error(with_fix(problem(end, message), end, 0, ";"));
}

/// Finds `// @requires x;`, `/** @requires x; */` and such lines inside a longer comment.
void warn_of_misplaced_marks(ir::Scanner body, ir::Dialect dialect, ir::Diagnostics& diagnostics) {
    const ir::Location start = body.here();
    for (; !body.rest().empty(); body.take(body.rest_of_line().size() + 1)) {
        const std::string_view line = body.rest_of_line();
        const size_t mark = line.find_first_not_of(" \t*!<", line.starts_with('/') ? 1 : 0);
        if (mark != std::string_view::npos && line[mark] == '@') {
            body.take(mark);
            const std::vector<Token> tokens = tokenize(body.rest_of_line(), body.here(), dialect);
            const std::vector<Span> pieces = split_into_clauses(tokens);
            if (!pieces.empty() && starts_with_keyword(pieces[0]) && resembles_clause(pieces[0])) {
                diagnostics.push_back(problem(
                    tokens[0].location, fmt::format("this '{}' is in an ordinary comment", tokens[0].text),
                    "an annotation starts with exactly '//@' or '/*@'", ir::Severity::Warning));
                if (body.here().line == start.line)
                    diagnostics.back() =
                        with_fix(diagnostics.back(), start, tokens[0].location.column - start.column, "@ ");
            }
        }
    }
}

} // namespace

std::optional<Keyword> keyword_named(const std::string& word) {
    const auto found = keywords().find(word);
    return found != keywords().end() ? std::optional(found->second) : std::nullopt;
}

std::vector<RawClause> split_comment(std::string_view comment, ir::Location start, ir::Dialect dialect,
                                     ir::Diagnostics& diagnostics) {
    if (comment.find('@') == std::string_view::npos)
        return {};
    std::string_view body = comment.substr(2);
    if (comment.starts_with("/*") && body.ends_with("*/"))
        body.remove_suffix(2);
    start.column += 2;
    if (!body.starts_with('@')) {
        warn_of_misplaced_marks({body, start}, dialect, diagnostics);
        return {};
    }

    const std::vector<Token> tokens = tokenize(body, start, dialect);
    const std::vector<Span> pieces = split_into_clauses(tokens);
    if (pieces.empty())
        return {};
    if (!is_annotation(pieces)) {
        warn_if_doubtful(pieces.front(), diagnostics);
        return {};
    }
    std::vector<RawClause> clauses;
    for (const Span piece : pieces)
        attempt(diagnostics, [&] { read_clause(piece, clauses); });
    return clauses;
}

} // namespace gradus::frontend::annotation
