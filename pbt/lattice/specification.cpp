#include "pbt/lattice/specification.h"

#include "frontend/annotation/lexer.h"
#include "pbt/lattice/sites.h"

#include <algorithm>

namespace gradus::lattice {

using Shape = ir::Outline::Kind;

class Specification::Reader {
public:
    Reader(const ir::Module& module, Specification& result)
        : file_(*module.file), lines_(file_.lines()), excerpts_(module.dialect), result_(result) {}

    void read(const Site& site) {
        const ir::WrittenFormula& first = *site.formulas.front();
        Element whole{.owner = site.owner, .keyword = text(first.keyword), .line = first.keyword.line};
        if (whole.keyword == "fold" || whole.keyword == "unfold") {
            whole.kind = Element::Kind::Fold;
            whole.text = text(first.outline.location);
            result_.folds_.push_back({extent(first.keyword, first.outline.location), add(whole)});
            return;
        }

        Clause& clause = result_.clauses_.emplace_back();
        for (const ir::WrittenFormula* formula : site.formulas)
            clause.formulas.push_back(read(formula->outline, text(formula->keyword), whole));
        if (!site.has_unknown) {
            whole.kind = Element::Kind::Precision;
            clause.precision = add(whole);
        }
        if (site.contract != nullptr)
            for (const auto& [keyword, semicolon] : site.contract->restatements)
                clause.restatements.push_back(extent(keyword, semicolon));
    }

private:
    Node read(const ir::Outline& outline, const std::string& keyword, Element& whole) {
        Node node{outline.kind, extent(outline.location, outline.location)};
        for (const ir::Outline& part : outline.parts)
            node.parts.push_back(read(part, keyword, whole));
        if (outline.kind != Shape::Conjunct)
            return node;
        if (std::string conjunct = text(outline.location); !is_true(conjunct)) {
            node.element = add({.owner = whole.owner,
                                .keyword = keyword,
                                .line = outline.location.line,
                                .text = std::move(conjunct)});
            whole.prerequisites.push_back(*node.element);
        }
        return node;
    }

    static bool is_true(std::string conjunct) {
        std::erase_if(conjunct, [](char c) { return c == '(' || c == ')' || c == ' '; });
        return conjunct == "true";
    }

    size_t add(Element element) {
        result_.elements_.push_back(std::move(element));
        return result_.elements_.size() - 1;
    }

    [[nodiscard]] size_t offset(const ir::Location& location) const {
        return static_cast<size_t>(lines_[location.line - 1].data() - file_.text.data()) + location.column -
               1;
    }

    [[nodiscard]] Extent extent(const ir::Location& first, const ir::Location& last) const {
        return {offset(first), offset(last) + last.width};
    }

    std::string text(const ir::Location& location) {
        const frontend::annotation::Token all{.location = location};
        return excerpts_.text({&all, 1});
    }

    const ir::SourceFile& file_;
    std::vector<std::string_view> lines_;
    frontend::annotation::Excerpts excerpts_;
    Specification& result_;
};

class Specification::Renderer {
public:
    Renderer(const Specification& specification, const Subset& kept)
        : specification_(specification), kept_(kept) {}

    std::string run() {
        for (const Clause& clause : specification_.clauses_)
            weaken(clause);
        for (const Fold& fold : specification_.folds_)
            if (!kept_[fold.element])
                replace(fold.extent, "assert ?");
        return edited_text();
    }

private:
    /// Whether the test holds of every leaf.
    template <class Test>
    static bool all_leaves(const Node& node, const Test& test) {
        return node.parts.empty() ? test(node) : std::ranges::all_of(node.parts, [&](const Node& part) {
            return all_leaves(part, test);
        });
    }

    [[nodiscard]] bool is_whole(const Node& node) const {
        return all_leaves(node, [&](const Node& leaf) { return !leaf.element || kept_[*leaf.element]; });
    }

    [[nodiscard]] bool says_nothing(const Node& node) const {
        return all_leaves(node, [&](const Node& leaf) {
            return leaf.element ? !kept_[*leaf.element] : leaf.kind != Shape::Unknown;
        });
    }

    static bool has_unknown(const Node& node) {
        return !all_leaves(node, [](const Node& leaf) { return leaf.kind != Shape::Unknown; });
    }

    void weaken(const Clause& clause) {
        if ((!clause.precision || kept_[*clause.precision]) &&
            std::ranges::all_of(clause.formulas, [&](const Node& formula) { return is_whole(formula); }))
            return;
        for (const Extent& restatement : clause.restatements)
            replace(restatement, "");
        for (const Node& formula : clause.formulas) {
            if (says_nothing(formula)) {
                replace(formula.extent, "?");
                continue;
            }
            if (!has_unknown(formula))
                replace({formula.extent.begin, formula.extent.begin}, "? && ");
            prune(formula);
        }
    }

    /// Of a node that still says something.
    void prune(const Node& node) {
        const bool is_conjunction = node.kind == Shape::Conjunction;
        const Node* previous = nullptr;
        bool has_said_something = false;
        for (const Node& part : node.parts) {
            const bool stays = !says_nothing(part);
            if (is_conjunction && previous != nullptr && !(stays && has_said_something))
                replace({previous->extent.end, part.extent.begin}, "");
            if (stays)
                prune(part);
            else
                replace(part.extent, is_conjunction ? "" : "true");
            has_said_something |= stays;
            previous = &part;
        }
    }

    void replace(Extent extent, std::string_view text) { edits_[{extent.begin, extent.end}] = text; }

    /// Line breaks stay, with the backslashes that splice them.
    static std::string line_breaks(std::string_view text) {
        std::string breaks;
        for (size_t at = 0; (at = text.find_first_of("\r\n", at)) != std::string_view::npos; ++at) {
            if (at > 0 && text[at - 1] == '\\')
                breaks += '\\';
            breaks += text[at];
        }
        return breaks;
    }

    [[nodiscard]] std::string edited_text() const {
        const std::string_view text = specification_.text_;
        std::string result;
        size_t copied = 0;
        for (const auto& [extent, replacement] : edits_) {
            const auto [begin, end] = extent;
            result += text.substr(copied, begin - copied);
            result += replacement;
            result += line_breaks(text.substr(begin, end - begin));
            copied = end;
        }
        return result += text.substr(copied);
    }

    const Specification& specification_;
    const Subset& kept_;
    std::map<std::pair<size_t, size_t>, std::string_view> edits_; ///< They never overlap.
};

std::string_view to_string(Element::Kind kind) {
    switch (kind) {
    case Element::Kind::Conjunct:
        return "conjunct";
    case Element::Kind::Precision:
        return "precision";
    case Element::Kind::Fold:
        return "fold";
    }
    return {};
}

Specification::Specification(const ir::Module& module) : text_(module.file->text) {
    Reader reader(module, *this);
    for (const Site& site : weakenable_sites(module))
        reader.read(site);
}

std::string Specification::render(const Subset& kept) const {
    return Renderer(*this, kept).run();
}

} // namespace gradus::lattice
