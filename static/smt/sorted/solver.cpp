#include "static/smt/sorted/solver.h"

#include "static/smt/sorted/translation.h"
#include "static/smt/z3_setup.h"

namespace gradus::smt::sorted {
namespace {

/// Budgets here are large, so they need less slack than smt::Solver's.
constexpr unsigned backstop_divisor = 10, least_backstop_milliseconds = 2000;

z3::solver make_solver(z3::context& context, Solver::Method method) {
    using enum Solver::Method;
    if (method == Reals)
        return z3::tactic(context, "qfnra-nlsat").mk_solver();
    if (method == Elimination)
        return (z3::tactic(context, "simplify") & z3::tactic(context, "qe-light") &
                z3::tactic(context, "qe") & z3::tactic(context, "smt"))
            .mk_solver();
    z3::params parameters(context);
    parameters.set("arith.solver", method == General ? 6U : 2U);
    parameters.set("arith.nl.tangents", false);
    return plain_solver(parameters);
}

} // namespace

struct Solver::State {
    z3::context context;
    Translation exact{context, false}, relaxed{context, true};
    std::optional<z3::model> model;
};

Solver::Solver() = default;
Solver::~Solver() = default;

Answer Solver::check(std::span<const Term> facts, Method method, unsigned budget) {
    if (!state_) {
        configure_z3();
        state_ = std::make_unique<State>();
    }
    z3::context& context = state_->context;
    const z3::expr_vector translated =
        (method == Method::Reals ? state_->relaxed : state_->exact).with_ranges(facts);
    context.set("rlimit", static_cast<int>(budget));
    context.set("timeout", static_cast<int>(least_backstop_milliseconds +
                                            budget / units_per_backstop_millisecond / backstop_divisor));
    z3::solver solver = make_solver(context, method);
    for (const z3::expr& fact : translated)
        solver.add(fact);
    if (const Answer answer = answer_of(solver); answer != Answer::Satisfiable)
        return answer;
    if (method == Method::Reals)
        return Answer::Unknown;
    state_->model = solver.get_model();
    return Answer::Satisfiable;
}

std::optional<Term> Solver::value(Term term) {
    if (term.is_constant())
        return term;
    const z3::expr found = state_->model->eval(state_->exact(term), true);
    if (found.is_true() || found.is_false())
        return term->terms->truth(found.is_true());
    if (std::string digits; !found.is_algebraic() && found.is_numeral(digits))
        return term->terms->number(Rational(digits, 10));
    return std::nullopt;
}

} // namespace gradus::smt::sorted
