#include "pbt/shrink.h"

#include "pbt/source/operands.h"

#include <rapidcheck/seq/Create.h>
#include <rapidcheck/seq/Transform.h>
#include <rapidcheck/shrinkable/Create.h>
#include <rapidcheck/shrinkable/Operations.h>

#include <algorithm>
#include <set>

namespace gradus::pbt {
namespace {

/// Bounds the time that one finding takes.
constexpr size_t most_attempts = 3'000;

/// What is removed or replaced by a part of itself.
using Stage = Edits (*)(const Outline&);

Edits whole_statements(const Outline& outline) {
    Edits edits;
    for (const std::vector<Span>* spans : {&outline.comments, &outline.declarations, &outline.annotations})
        for (const Span span : *spans)
            edits.push_back({span});
    for (const Statement& statement : outline.statements) {
        edits.push_back({statement.span, statement.is_in_block() ? "" : ";"});
        if (statement.bodies.size() == 2)
            edits.push_back({{statement.bodies[0].end, statement.span.end}});
        for (const Span body : statement.bodies)
            edits.push_back({statement.span, outline[body] + (statement.first_word == "{" ? "\n" : "")});
    }
    return edits;
}

/// Frees a declaration from what it depends on.
Edits initialisers(const Outline& outline) {
    Edits edits;
    for (const Statement& statement : outline.statements) {
        const size_t equals = outline[statement.span].find("= ");
        if (statement.is_declaration && equals != std::string::npos)
            edits.push_back({{statement.span.begin + equals + 2, statement.span.end}, "0;"});
    }
    return edits;
}

Edits parts_of_statements(const Outline& outline) {
    Edits edits = initialisers(outline);
    const auto drop_each = [&](const std::vector<Span>& list) {
        for (size_t i = 0; list.size() > 1 && i < list.size(); ++i)
            edits.push_back(
                {i == 0 ? Span{list[0].begin, list[1].begin} : Span{list[i - 1].end, list[i].end}});
    };
    for (const Clause& clause : outline.clauses) {
        edits.push_back({clause.span});
        drop_each(clause.conjuncts);
    }
    for (const std::vector<Span>& operands : operand_lists(outline)) {
        drop_each(operands);
        // A conditional can only lose two of its operands at once.
        for (size_t i = 0; operands.size() > 2 && i < operands.size(); ++i)
            edits.push_back({{operands.front().begin, operands.back().end}, outline[operands[i]]});
    }
    return edits;
}

std::string without_blank_lines(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        if (line.find_first_not_of(" \t\r") != std::string_view::npos)
            result.append(line).append("\n");
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return result;
}

/// Goes once from the end of the text to its start, so that uses go before what they use.
struct Sweep {
    std::string text;
    size_t frontier; ///< What ends later has been tried.
};

rc::Seq<Sweep> next_steps(const Sweep& sweep, ir::Dialect dialect, Stage stage) {
    Edits edits = stage(Outline(sweep.text, dialect));
    std::erase_if(edits, [&](const Edit& edit) {
        return edit.span.end > sweep.frontier || edit.replacement.size() >= edit.span.size();
    });
    std::ranges::stable_sort(edits, std::greater(), [](const Edit& edit) {
        return std::pair(edit.span.end, edit.span.size() - edit.replacement.size());
    });
    return rc::seq::map(rc::seq::fromContainer(std::move(edits)), [text = sweep.text](const Edit& edit) {
        return Sweep{edited(text, {edit}), edit.span.begin + edit.replacement.size()};
    });
}

} // namespace

std::string shrink(const std::string& text, ir::Dialect dialect,
                   const std::function<bool(const std::string&)>& still_fails) {
    std::set<std::string> tried;
    std::string smallest = text;
    const auto accepts = [&](const Sweep& sweep) {
        std::string candidate = without_blank_lines(sweep.text);
        if (tried.size() >= most_attempts || !tried.insert(candidate).second || !still_fails(candidate))
            return false;
        smallest = std::move(candidate);
        return true;
    };
    for (std::string before; std::exchange(before, smallest) != smallest;) {
        for (const Stage stage : {whole_statements, parts_of_statements}) {
            const auto steps = [=](const Sweep& sweep) { return next_steps(sweep, dialect, stage); };
            rc::shrinkable::findLocalMin(rc::shrinkable::shrinkRecur(Sweep{smallest, smallest.size()}, steps),
                                         accepts);
        }
    }
    return smallest;
}

} // namespace gradus::pbt
