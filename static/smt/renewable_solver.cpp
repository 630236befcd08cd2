#include "static/smt/renewable_solver.h"

namespace gradus::smt {

void RenewableSolver::push() {
    told_.emplace_back();
    if (!was_cut_short_)
        solver_.push();
}

void RenewableSolver::pop(unsigned scopes) {
    if (!was_cut_short_)
        Z3_solver_pop(solver_.ctx(), solver_, scopes);
    told_.erase(told_.end() - scopes, told_.end());
}

void RenewableSolver::add(const z3::expr& formula) {
    told_.back().push_back(formula);
    if (!was_cut_short_)
        solver_.add(formula);
}

void RenewableSolver::renew() {
    solver_ = plain_solver(parameters_);
    for (const std::vector<z3::expr>& scope : told_) {
        if (&scope != &told_.front())
            solver_.push();
        for (const z3::expr& formula : scope)
            solver_.add(formula);
    }
}

Answer RenewableSolver::check() {
    if (was_cut_short_)
        renew();
    const Answer answer = answer_of(solver_);
    was_cut_short_ = answer == Answer::Unknown;
    return answer;
}

} // namespace gradus::smt
