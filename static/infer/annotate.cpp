#include "static/infer/annotate.h"

#include "static/infer/survey.h"

#include <algorithm>

namespace gradus::infer {
namespace {

/// A clause takes no further conjunct past this length.
constexpr size_t clause_length = 72;

/// Text, with the guesses in it.
struct Marked {
    std::string text;
    std::vector<Annotated::Mark> marks;

    void append(const Marked& more) {
        for (const auto& [begin, end, guess] : more.marks)
            marks.push_back({begin + text.size(), end + text.size(), guess});
        text += more.text;
    }
};

/// The clauses of one site.
std::vector<Marked> clauses_of(const Guesses& guesses, std::span<const size_t> chosen, bool has_unknown) {
    const auto is_precision = [&](size_t index) { return guesses[index].kind == Guess::Kind::Precision; };
    const std::string keyword = std::string(keyword_of(guesses[chosen.front()].site.kind)) + " ";
    std::vector<Marked> clauses;
    if (!has_unknown && std::ranges::none_of(chosen, is_precision))
        clauses.push_back({keyword + "?"});
    bool is_open = !clauses.empty();
    for (const size_t index : chosen) {
        if (is_precision(index))
            continue;
        const std::string& text = guesses[index].wordings.front().text;
        const bool follows_unknown = is_open && clauses.back().marks.empty();
        const bool is_loose = binds_loosely(text);
        const bool needs_parentheses = follows_unknown && is_loose && !text.starts_with("\\forall");
        if (follows_unknown ||
            (is_open && !is_loose && clauses.back().text.size() + text.size() < clause_length))
            clauses.back().text += " && ";
        else
            clauses.push_back({keyword});
        const std::string shown = needs_parentheses ? "(" + text + ")" : text;
        clauses.back().append({shown, {{0, shown.size(), index}}});
        is_open = !is_loose;
    }
    if (clauses.empty())
        clauses.emplace_back(Marked{keyword}).append({"true", {{0, 4, chosen.front()}}});
    return clauses;
}

/// What comes before the token on its line, if that is blank.
std::optional<std::string_view> indentation_of(const ir::Location& token, LineIndex& lines) {
    if (token.file == nullptr)
        return std::nullopt;
    const std::string_view before = lines.line_of(token).substr(0, token.column - 1);
    return before.find_first_not_of(" \t") == std::string_view::npos ? std::optional(before) : std::nullopt;
}

/// A file with none may have to be C89.
bool has_line_comments(const ir::SourceFile& file) {
    return file.text.starts_with("//") ||
           std::ranges::any_of(std::array{"\n//", "\t//", " //"},
                               [&](const char* start) { return file.text.find(start) != std::string::npos; });
}

/// The offset at which the clauses go, and their text there.
std::pair<size_t, Marked> lay_out(const std::vector<Marked>& clauses,
                                  std::span<const ir::Location> line_starters, const ir::Location& body,
                                  LineIndex& lines) {
    Marked comment;
    for (const ir::Location& token : line_starters) {
        if (const std::optional<std::string_view> indentation = indentation_of(token, lines)) {
            const bool takes_line_comments = has_line_comments(*token.file);
            for (const Marked& clause : clauses) {
                comment.text += std::string(*indentation) + (takes_line_comments ? "//@ " : "/*@ ");
                comment.append(clause);
                comment.text += (takes_line_comments ? ";" : "; @*/") + line_break_of(*token.file);
            }
            return {lines.offset_of(token) - indentation->size(), comment};
        }
    }
    comment.text = "/*@ ";
    for (const Marked& clause : clauses) {
        comment.append(clause);
        comment.text += "; ";
    }
    comment.text += "@*/ ";
    return {lines.offset_of(body), comment};
}

} // namespace

bool binds_loosely(std::string_view conjunct) {
    return std::ranges::any_of(std::array{"==>", "||", "?", "\\forall", "\\exists"}, [&](const char* symbol) {
        return conjunct.find(symbol) != std::string_view::npos;
    });
}

std::string line_break_of(const ir::SourceFile& file) {
    const size_t first = file.text.find_first_of("\r\n");
    return first == std::string::npos || file.text[first] == '\n' ? "\n"
           : file.text.compare(first, 2, "\r\n") == 0             ? "\r\n"
                                                                  : "\r";
}

std::string_view keyword_of(Site::Kind kind) {
    return kind == Site::Kind::Requires  ? "requires"
           : kind == Site::Kind::Ensures ? "ensures"
                                         : "loop_invariant";
}

std::string with_insertions(std::string_view text, std::span<const Insertion> insertions) {
    std::string result;
    size_t copied = 0;
    for (const Insertion& insertion : insertions) {
        result += text.substr(copied, insertion.offset - copied);
        result += insertion.text;
        copied = insertion.offset;
    }
    return result += text.substr(copied);
}

Annotator::Annotator(const ir::Module& module) {
    const auto is_written = [](const ir::Clause& clause) { return clause.location.file != nullptr; };
    for (const ir::Function& function : module.functions) {
        if (!function.body)
            continue;
        const ir::Body& body = *function.body;
        const ir::Contract& contract = function.contract;
        const bool has_contract = is_written(contract.precondition) || is_written(contract.postcondition);
        places_[{function.source_name, Site::Kind::Requires}] = {body.header, has_contract,
                                                                 is_written(contract.precondition)};
        places_[{function.source_name, Site::Kind::Ensures}] = {body.header, has_contract,
                                                                is_written(contract.postcondition)};
        ir::Location outer_body;
        const std::vector<ir::BlockId> heads = loop_heads(body);
        for (size_t loop = 0; loop < heads.size(); ++loop) {
            const ir::Loop* clauses = clauses_at(body, heads[loop]);
            const ir::Header& header = body.blocks[heads[loop]].loop_head->header;
            const bool has_invariant = clauses != nullptr && is_written(clauses->invariant);
            // A clause above a loop that is the whole body of another belongs to that one.
            places_[{function.source_name, Site::Kind::Invariant, loop}] = {
                header, has_invariant || header.first == outer_body, has_invariant};
            outer_body = header.body;
        }
    }
}

ir::Location Annotator::location_of(const Site& site) const {
    const ir::Header& header = places_.at(site).header;
    return header.first.file != nullptr ? header.first : header.body;
}

Annotated Annotator::annotate(const Guesses& guesses, Layout layout) const {
    LineIndex lines;
    // A header that is included twice has a SourceFile for each time.
    std::map<std::string, std::pair<const ir::SourceFile*, std::map<size_t, Marked>>> comments;
    for (const auto& [site, chosen] : indices_by_site(guesses)) {
        const auto& [header, has_clauses, has_unknown] = places_.at(site);
        std::vector<ir::Location> line_starters;
        if (layout == Layout::OwnLines)
            line_starters = {has_clauses || header.first.file != header.body.file ? ir::Location()
                                                                                  : header.first,
                             header.body};
        const auto [offset, comment] =
            lay_out(clauses_of(guesses, chosen, has_unknown), line_starters, header.body, lines);
        auto& [file, by_offset] = comments[header.body.file->path];
        file = header.body.file;
        by_offset[offset].append(comment);
    }

    Annotated annotated;
    for (const auto& [path, of_file] : comments) {
        Annotated::File& file = annotated.files.emplace_back();
        size_t added = 0;
        for (const auto& [offset, comment] : of_file.second) {
            for (const auto& [begin, end, guess] : comment.marks)
                file.marks.push_back({offset + added + begin, offset + added + end, guess});
            file.insertions.push_back({offset, comment.text});
            added += comment.text.size();
        }
        file.source = {path, with_insertions(of_file.first->text, file.insertions)};
    }
    return annotated;
}

} // namespace gradus::infer
