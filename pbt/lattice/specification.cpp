#include "pbt/lattice/specification.h"

#include "frontend/annotation/lexer.h"
#include "pbt/lattice/sites.h"

namespace gradus::lattice {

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
        if (outline.kind != ir::Outline::Kind::Conjunct)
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

} // namespace gradus::lattice
