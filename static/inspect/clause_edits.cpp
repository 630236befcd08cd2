#include "static/inspect/clause_edits.h"

#include "static/infer/survey.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::inspect {
namespace {

/// A longer line gets a clause of its own.
constexpr size_t line_length = 100;

ir::Location start_of(ir::Location location) {
    location.width = 0;
    return location;
}

} // namespace

const ir::Clause& clause_at(const ir::Function& function, const infer::Site& site) {
    static const ir::Clause missing;
    if (site.kind != infer::Site::Kind::Invariant)
        return site.kind == infer::Site::Kind::Requires ? function.contract.precondition
                                                        : function.contract.postcondition;
    const ir::Loop* loop = infer::clauses_at(*function.body, infer::loop_heads(*function.body).at(site.loop));
    return loop != nullptr ? loop->invariant : missing;
}

std::string_view ClauseEditor::text_at(const ir::Location& location) {
    return location.file == nullptr
               ? ""
               : std::string_view(location.file->text).substr(lines_.offset_of(location), location.width);
}

ir::Location ClauseEditor::end_of(const ir::Location& location) {
    return insertion_point(*location.file, lines_.offset_of(location) + location.width);
}

/// Whether `&&` beside it would bind to just a part of it.
bool ClauseEditor::is_loose(const ir::Outline& outline) {
    using enum ir::Outline::Kind;
    return outline.kind == Conjunction
               ? is_loose(outline.parts.back())
               : outline.kind != Unknown && infer::binds_loosely(text_at(outline.location));
}

/// `end` is where the `;` of another clause stands, or may.
ir::Replacement ClauseEditor::add_clause_after(const ir::Location& end, const std::string& clause) {
    const std::string_view line = lines_.line_of(end);
    const size_t mark = line.find_first_not_of(" \t");
    const std::string_view rest = line.substr(end.column - 1);
    if (mark == std::string_view::npos || !line.substr(mark).starts_with("//@") || rest.ends_with('\\') ||
        rest.find(';') == std::string_view::npos)
        return {start_of(end), "; " + clause};
    return {{end.file, end.line, static_cast<unsigned>(line.size()) + 1, 0},
            fmt::format("{}{}//@ {};", infer::line_break_of(*end.file), line.substr(0, mark), clause)};
}

ir::Replacement ClauseEditor::append(const ir::WrittenFormula& written, std::string_view keyword,
                                     const std::string& conjunct) {
    const ir::Location& formula = written.outline.location;
    const ir::Location end = end_of(formula);
    if (text_at(written.keyword) == keyword) {
        if (text_at(formula) == "true")
            return {formula, conjunct};
        if (!is_loose(written.outline) && !infer::binds_loosely(conjunct) &&
            lines_.line_of(end).size() + conjunct.size() < line_length)
            return {end, " && " + conjunct};
    }
    return add_clause_after(end, fmt::format("{} {}", keyword, conjunct));
}

Edits ClauseEditor::add(const ir::Function& function, const infer::Site& site, const std::string& conjunct) {
    const ir::Contract& contract = function.contract;
    const bool is_of_contract = site.kind != infer::Site::Kind::Invariant;
    const std::string_view keyword = keyword_of(site.kind);
    const ir::Clause& clause = clause_at(function, site);
    const bool is_missing = clause.location.file == nullptr;
    const std::string whole = !is_missing                      ? conjunct
                              : infer::binds_loosely(conjunct) ? "? && (" + conjunct + ")"
                                                               : "? && " + conjunct;
    // A contract stays in one place, which may be a prototype.
    const ir::Clause& neighbour = !is_missing || !is_of_contract          ? clause
                                  : contract.precondition.written.empty() ? contract.postcondition
                                                                          : contract.precondition;
    if (neighbour.written.empty()) {
        const ir::Body& body = *function.body;
        const ir::Header& header =
            is_of_contract ? body.header : body.blocks[infer::loop_heads(body)[site.loop]].loop_head->header;
        if (header.body.file == nullptr)
            return {};
        const infer::Annotated annotated =
            annotator_.annotate({{.site = site, .wordings = {{conjunct}}}}, infer::Layout::OwnLines);
        const infer::Insertion& insertion = annotated.files.at(0).insertions.at(0);
        return {{insertion_point(*header.body.file, insertion.offset), insertion.text}};
    }
    if (neighbour.written.back().outline.location.file == nullptr)
        return {};
    Edits edits = {append(neighbour.written.back(), keyword, whole)};
    if (is_of_contract && !contract.restatements.empty()) {
        const auto is_alike = [&](const auto& each) { return text_at(each.first) == keyword; };
        const auto& all = contract.restatements;
        const auto alike = std::find_if(all.rbegin(), all.rend(), is_alike);
        const bool is_joined = edits[0].text.starts_with(" && ") && alike != all.rend();
        const ir::Location& end = (alike != all.rend() ? *alike : all.back()).second;
        edits.push_back(is_joined ? ir::Replacement{start_of(end), edits[0].text}
                                  : add_clause_after(end, fmt::format("{} {}", keyword, whole)));
    }
    return edits;
}

Fix ClauseEditor::loosen(const ir::Clause& clause, std::string_view keyword, std::string_view name) {
    if (clause.written.empty() || clause.written.front().outline.location.file == nullptr)
        return {};
    const ir::WrittenFormula& first = clause.written.front();
    const ir::Location& formula = first.outline.location;
    if (text_at(first.keyword) != keyword)
        return {fmt::format("Add '{} ?'", keyword), {append(first, keyword, "?")}};
    if (text_at(formula) == "true")
        return {fmt::format("Put '?' for 'true' in {}", name), {{formula, "?"}}};
    const std::string title = fmt::format("Begin {} with '? &&'", name);
    if (first.outline.kind == ir::Outline::Kind::Conjunction || !is_loose(first.outline))
        return {title, {{start_of(formula), "? && "}}};
    return {title, {{start_of(formula), "? && ("}, {end_of(formula), ")"}}};
}

} // namespace gradus::inspect
