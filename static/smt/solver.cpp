#include "static/smt/solver.h"

#include "static/smt/back_translation.h"
#include "static/smt/definition.h"
#include "static/smt/quantifier.h"
#include "static/smt/renewable_solver.h"
#include "static/smt/translation.h"
#include "static/smt/z3_setup.h"

namespace gradus::smt {
namespace {

z3::params parameters_for(Solver::Theory theory, z3::context& context) {
    z3::params parameters(context);
    if (theory == Solver::Theory::Linear) {
        // The older simplex is the faster on many small incremental queries.
        parameters.set("arith.solver", 2U);
        parameters.set("relevancy", 0U);
    } else {
        // Tangent planes can square the size of the numbers at each step, which no budget counts.
        parameters.set("arith.nl.tangents", false);
    }
    return parameters;
}

} // namespace

struct Solver::State {
    Theory theory;
    z3::context context;
    RenewableSolver solver{parameters_for(theory, context)};
    Translation translate;
    unsigned budget = 0;
    uint64_t spent = 0;

    /// The terms whose bounds and definitions are asserted.
    std::vector<Term> in_scope;
    std::unordered_set<uint32_t> ids_in_scope;
    /// By a function's id, how many of its applications in scope have an argument that is not constant.
    std::unordered_map<uint32_t, unsigned> symbolic_applications;

    std::vector<size_t> scope_starts; ///< How many terms were in scope at each push.

    State(Theory chosen, Flags flags)
        : theory(chosen), translate(context, {.is_exact = chosen == Theory::Exact,
                                              .has_boolean_flags = flags == Flags::Booleans}) {}

    /// Tells Z3 that the unknown for an Apply is a function of its arguments.
    void link(Term application) {
        z3::sort_vector domain(context);
        z3::expr_vector arguments(context);
        for (const Term argument : ground_operands(application)) {
            domain.push_back(context.int_sort());
            arguments.push_back(translate(argument));
        }
        const z3::symbol name = context.int_symbol(static_cast<int>(application->operands[0]->id));
        solver.add(translate(application) == context.function(name, domain, context.int_sort())(arguments));
    }

    /// Most functions are applied only to constants, where unrelated unknowns say as much and cost less.
    void introduce_application(Term term) {
        const Term function = term->operands[0];
        unsigned& symbolic = symbolic_applications[function->id];
        if (!is_point(term) && symbolic++ == 0)
            for (const Term other : in_scope)
                if (other->op == Op::Apply && other->operands[0] == function && is_point(other))
                    link(other);
        if (symbolic > 0)
            link(term);
    }

    /// Asserts what holds of every part of the term that is new to this scope.
    void introduce(Term term) {
        if (!ids_in_scope.insert(term->id).second)
            return;
        in_scope.push_back(term);
        for (const Term operand : ground_operands(term))
            introduce(operand);
        if (term->op == Op::Apply)
            introduce_application(term);
        if (term->is_boolean() || term->op == Op::Sum)
            return;
        translate.pin_down(term, [&](const z3::expr& fact) { solver.add(fact); });
        add(definition(term));
    }

    void add(Term fact) {
        if (fact.is_true())
            return;
        introduce(fact);
        solver.add(translate(fact));
    }
};

Solver::Solver(Theory theory, Flags flags) {
    configure_z3();
    state_ = std::make_unique<State>(theory, flags);
}

Solver::~Solver() = default;

void Solver::push() {
    state_->solver.push();
    state_->scope_starts.push_back(state_->in_scope.size());
}

void Solver::pop(unsigned scopes) {
    if (scopes == 0)
        return;
    state_->solver.pop(scopes);
    const size_t remaining = state_->scope_starts.size() - scopes;
    const size_t start = state_->scope_starts[remaining];
    state_->scope_starts.resize(remaining);
    for (; state_->in_scope.size() > start; state_->in_scope.pop_back()) {
        const Term term = state_->in_scope.back();
        state_->ids_in_scope.erase(term->id);
        if (term->op == Op::Apply && !is_point(term))
            --state_->symbolic_applications.find(term->operands[0]->id)->second;
    }
}

void Solver::add(Term fact) {
    state_->add(fact);
}

Answer Solver::check(unsigned budget) {
    if (budget != state_->budget) {
        state_->budget = budget;
        // On the context, since setting a solver's parameters rebuilds parts of it.
        state_->context.set("rlimit", static_cast<int>(budget));
        if (state_->theory == Theory::Exact)
            state_->context.set("timeout", static_cast<int>(budget / units_per_backstop_millisecond));
    }
    return state_->solver.check();
}

Model Solver::model() const {
    const z3::model found = state_->solver.model();
    std::vector<std::pair<Term, Integer>> values;
    for (const Term term : state_->in_scope) {
        if (!is_claimable(term))
            continue;
        const z3::expr constant = state_->translate.variable(term);
        if (!constant.is_const() || !found.has_interp(constant.decl()))
            continue;
        if (std::optional<Integer> value = value_of(found.get_const_interp(constant.decl())))
            values.emplace_back(term, std::move(*value));
    }
    return Model::claiming(std::move(values));
}

std::span<const Term> Solver::terms_in_scope() const {
    return state_->in_scope;
}

uint64_t Solver::newly_spent() {
    const uint64_t total = std::max(state_->spent, resources_used(state_->solver.statistics()));
    return total - std::exchange(state_->spent, total);
}

} // namespace gradus::smt
