#include "static/pcsp/elimination.h"

#include "static/smt/flag.h"

namespace gradus::pcsp {
namespace {

/// A larger equation is worth its name.
constexpr size_t solved_part_limit = 24;
/// Each pass may lay more equations bare.
constexpr unsigned reduction_pass_limit = 4;

} // namespace

Elimination::Elimination(std::span<const Term> kept) {
    for (const Term symbol : kept)
        kept_.insert(symbol->id);
}

smt::Rewriter Elimination::fresh_rewriter() const {
    return smt::Rewriter([this](Term part, smt::Rewriter& rewrite) {
        const auto value = part->op == Op::Symbol ? values_.find(part->id) : values_.end();
        return value != values_.end() ? rewrite(value->second) : Term();
    });
}

bool Elimination::may_go(Term term) const {
    return term->op == Op::Symbol && !kept_.contains(term->id);
}

void Elimination::set(Term symbol, Term value) {
    values_.emplace(symbol->id, value);
    bounds_.push_back(within(value, symbol->bounds));
    work_ += std::exchange(rewrite_, fresh_rewriter()).size();
}

bool Elimination::solve(Term condition) {
    const auto is_equation = [](Term term) {
        const Term atom = atom_of(term);
        return term->op == Op::Equals || (atom->is_comparison() && smt::is_flag(atom->operands[0]));
    };
    if (!is_equation(condition) || !is_small_and_all(condition, solved_part_limit, [](Term) { return true; }))
        return false;
    condition = (*this)(condition);
    if (!is_equation(condition))
        return false;
    const bool is_denied = condition->op == Op::Not;
    const Term atom = atom_of(condition);
    const Term core = atom->operands[0];
    if (may_go(core)) {
        set(core, core->terms->number(is_denied ? 1 - atom->constant : atom->constant));
        return true;
    }
    // The newest symbol is the likeliest to be the one that the equation defines.
    for (size_t i = core->coefficients.size(); i-- > 0;) {
        const Term symbol = core->operands[i];
        if (!may_go(symbol) || abs(core->coefficients[i]) != 1)
            continue;
        const Term value = symbol - (core + -atom->constant) * core->coefficients[i];
        if (is_small_and_all(value, solved_part_limit, [&](Term part) { return part != symbol; })) {
            set(symbol, value);
            return true;
        }
    }
    return false;
}

Term Elimination::reduce(Term conjunction) {
    conjunction = (*this)(conjunction);
    bool has_solved = true;
    for (unsigned pass = 0; has_solved && pass < reduction_pass_limit; ++pass) {
        has_solved = false;
        for (const Term conjunct : conjuncts_of(conjunction))
            has_solved |= solve(conjunct);
        conjunction = (*this)(conjunction && conjunction->terms->all_of(std::exchange(bounds_, {})));
    }
    return conjunction;
}

} // namespace gradus::pcsp
