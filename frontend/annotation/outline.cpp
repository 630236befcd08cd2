#include "frontend/annotation/outline.h"

#include <algorithm>

namespace gradus::frontend::annotation {
namespace {

using Shape = ir::Outline::Kind;

bool has_unknown(const Term& term) {
    const auto* all = std::get_if<Term::Conjunction>(&term.node);
    return all != nullptr ? std::ranges::any_of(all->operands, has_unknown)
                          : std::holds_alternative<Term::Unknown>(term.node);
}

/// All the tokens from one use of a macro have one location, so the text can be cut only where it changes.
class Outliner {
public:
    Outliner(Span clause, Excerpts& excerpts) : clause_(clause), excerpts_(excerpts) {}

    [[nodiscard]] bool starts_cleanly(const Term& term) const { return is_boundary(term.span.data()); }

    /// Of a term that starts and ends cleanly.
    ir::Outline of(const Term& term) {
        ir::Outline whole = undivided({&term, 1});
        if (const auto* all = std::get_if<Term::Conjunction>(&term.node)) {
            whole.parts = of_operands(all->operands);
            if (!whole.parts.empty())
                whole.kind = Shape::Conjunction;
        } else if (const auto* choice = std::get_if<Term::Alternative>(&term.node)) {
            const auto is_clean = [&](const Term& arm) { return starts_cleanly(arm) && ends_cleanly(arm); };
            if (std::ranges::all_of(choice->arms, is_clean)) {
                whole.kind = Shape::Choice;
                for (const Term& arm : choice->arms)
                    whole.parts.push_back(of(arm));
            }
        }
        return whole;
    }

private:
    [[nodiscard]] bool is_boundary(const Token* next) const {
        return next == clause_.data() || next == clause_.data() + clause_.size() ||
               next->location != next[-1].location;
    }

    [[nodiscard]] bool ends_cleanly(const Term& term) const {
        return is_boundary(term.span.data() + term.span.size());
    }

    ir::Outline undivided(std::span<const Term> terms) {
        return {std::ranges::any_of(terms, has_unknown) ? Shape::Unknown : Shape::Conjunct,
                excerpts_.location({terms.front().span.begin(), terms.back().span.end()})};
    }

    /// Neighbours that share a macro make one part. None if a macro reaches outside the operands.
    std::vector<ir::Outline> of_operands(std::span<const Term> operands) {
        if (!starts_cleanly(operands.front()) || !ends_cleanly(operands.back()))
            return {};
        std::vector<ir::Outline> parts;
        for (size_t first = 0, end = 1; end <= operands.size(); ++end) {
            if (end < operands.size() && !(ends_cleanly(operands[end - 1]) && starts_cleanly(operands[end])))
                continue;
            const std::span<const Term> run = operands.subspan(first, end - first);
            parts.push_back(run.size() == 1 ? of(run.front()) : undivided(run));
            first = end;
        }
        return parts;
    }

    Span clause_;
    Excerpts& excerpts_;
};

} // namespace

std::optional<ir::Outline> outline(const Term& formula, Span clause, Excerpts& excerpts) {
    Outliner outliner(clause, excerpts);
    return outliner.starts_cleanly(formula) ? std::optional(outliner.of(formula)) : std::nullopt;
}

} // namespace gradus::frontend::annotation
