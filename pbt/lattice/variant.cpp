// Writes the file with a subset of its elements.
#include "pbt/lattice/specification.h"

#include <algorithm>

namespace gradus::lattice {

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
            return leaf.element ? !kept_[*leaf.element] : leaf.kind != ir::Outline::Kind::Unknown;
        });
    }

    static bool has_unknown(const Node& node) {
        return !all_leaves(node, [](const Node& leaf) { return leaf.kind != ir::Outline::Kind::Unknown; });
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
        const bool is_conjunction = node.kind == ir::Outline::Kind::Conjunction;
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

std::string Specification::render(const Subset& kept) const {
    return Renderer(*this, kept).run();
}

} // namespace gradus::lattice
