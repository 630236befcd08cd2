#include "static/smt/solver.h"

#include "static/smt/definition.h"
#include "static/smt/quantifier.h"

#include <z3++.h>

#include <cstring>
#include <limits>
#include <mutex>

namespace gradus::smt {
namespace {

/// Z3 4.8's non-linear procedures have loops that count no resources. A backstop against them gives a budget
/// about a hundred times as long as it should take.
constexpr unsigned units_per_backstop_millisecond = 20;

void configure_z3() {
    static std::once_flag once;
    std::call_once(once, [] { z3::set_param("model.compact", false); });
}

} // namespace

struct Solver::State {
    Theory theory;
    z3::context context;
    z3::solver solver{context, z3::solver::simple()};
    std::unordered_map<uint32_t, z3::expr> translated;
    unsigned budget = 0;
    uint64_t spent = 0;

    /// The terms whose bounds and definitions are asserted, and how many there were at each push.
    std::vector<Term> in_scope;
    std::unordered_set<uint32_t> ids_in_scope;
    std::vector<size_t> scope_starts;
    /// By a function's id, how many of its applications in scope have an argument that is not constant.
    std::unordered_map<uint32_t, unsigned> symbolic_applications;

    /// All that Z3 has been told, and how much of it at each push.
    std::vector<z3::expr> asserted;
    std::vector<size_t> asserted_starts;
    /// When Z3 4.8 is cut short, it may keep facts of a scope past its pop, and then call anything
    /// unsatisfiable.
    bool was_cut_short = false;

    explicit State(Theory chosen) : theory(chosen) { configure(); }

    void configure() {
        z3::params parameters(context);
        parameters.set("ctrl_c", false);
        if (theory == Theory::Linear) {
            // The older simplex is the faster on many small incremental queries.
            parameters.set("arith.solver", 2U);
            parameters.set("relevancy", 0U);
        } else {
            // Tangent planes can square the size of the numbers at each step, which no budget counts.
            parameters.set("arith.nl.tangents", false);
        }
        solver.set(parameters);
    }

    /// Replaces a solver that was cut short. That waits until it is needed, when there may be less to tell.
    void renew() {
        if (!std::exchange(was_cut_short, false))
            return;
        solver = z3::solver(context, z3::solver::simple());
        configure();
        size_t told = 0;
        for (const size_t start : asserted_starts) {
            for (; told < start; ++told)
                solver.add(asserted[told]);
            solver.push();
        }
        for (; told < asserted.size(); ++told)
            solver.add(asserted[told]);
    }

    void assert_formula(const z3::expr& formula) {
        asserted.push_back(formula);
        if (!was_cut_short)
            solver.add(formula);
    }

    z3::expr number(const Integer& value) {
        if (abs(value) <= std::numeric_limits<int64_t>::max())
            return context.int_val(value.convert_to<int64_t>());
        return context.int_val(value.str().c_str());
    }

    z3::expr unknown(Term term) {
        return context.constant(context.int_symbol(static_cast<int>(term->id)), context.int_sort());
    }

    z3::expr_vector translate_operands(Term term) {
        z3::expr_vector operands(context);
        for (const Term operand : term->operands)
            operands.push_back(translate(operand));
        return operands;
    }

    z3::expr translate_sum(Term term) {
        if (term->operands.empty())
            return number(term->constant);
        z3::expr_vector summands(context);
        if (term->constant != 0)
            summands.push_back(number(term->constant));
        for (size_t i = 0; i < term->operands.size(); ++i) {
            const z3::expr atom = translate(term->operands[i]);
            summands.push_back(term->coefficients[i] == 1 ? atom : number(term->coefficients[i]) * atom);
        }
        return summands.size() == 1 ? summands[0] : z3::sum(summands);
    }

    z3::expr translate_product(Term term) {
        z3::expr product = translate(term->operands[0]);
        for (size_t i = 1; i < term->operands.size(); ++i)
            product = product * translate(term->operands[i]);
        return product;
    }

    z3::expr translate_bit_and(Term term) {
        const Term a = term->operands[0];
        const Term b = term->operands[1];
        const std::optional<unsigned> width = signed_width(hull(a->bounds, b->bounds));
        if (!width)
            return unknown(term);
        return z3::bv2int(z3::int2bv(*width, translate(a)) & z3::int2bv(*width, translate(b)), true);
    }

    z3::expr translate_anew(Term term) {
        const auto operand = [&](size_t i) { return translate(term->operands[i]); };
        switch (term->op) {
        case Op::Sum:
            return translate_sum(term);
        case Op::Product:
            return theory == Theory::Exact ? translate_product(term) : unknown(term);
        case Op::BitAnd:
            return theory == Theory::Exact && is_opaque_bit_and(term) ? translate_bit_and(term)
                                                                      : unknown(term);
        case Op::Select: {
            const z3::expr_vector operands = translate_operands(term);
            return z3::ite(operands[0], operands[1], operands[2]);
        }
        case Op::AtMost:
            return operand(0) <= number(term->constant);
        case Op::Equals:
            return operand(0) == number(term->constant);
        case Op::Not:
            return !operand(0);
        case Op::All:
            return z3::mk_and(translate_operands(term));
        default:
            return unknown(term);
        }
    }

    z3::expr translate(Term term) {
        if (const auto known = translated.find(term->id); known != translated.end())
            return known->second;
        z3::expr result = translate_anew(term);
        translated.emplace(term->id, result);
        return result;
    }

    /// Tells Z3 that the unknown for an Apply is a function of its arguments.
    void link(Term application) {
        z3::sort_vector domain(context);
        z3::expr_vector arguments(context);
        for (const Term argument : ground_operands(application)) {
            domain.push_back(context.int_sort());
            arguments.push_back(translate(argument));
        }
        const z3::symbol name = context.int_symbol(static_cast<int>(application->operands[0]->id));
        assert_formula(translate(application) ==
                       context.function(name, domain, context.int_sort())(arguments));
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
        if (term->bounds.low)
            assert_formula(translate(term) >= number(*term->bounds.low));
        if (term->bounds.high)
            assert_formula(translate(term) <= number(*term->bounds.high));
        if (term->op == Op::Sealed)
            assert_formula(translate(term) == translate(term->operands[0]));
        add(definition(term));
    }

    void add(Term fact) {
        if (fact.is_true())
            return;
        introduce(fact);
        assert_formula(translate(fact));
    }
};

Solver::Solver(Theory theory) {
    configure_z3();
    state_ = std::make_unique<State>(theory);
}

Solver::~Solver() = default;

void Solver::push() {
    if (!state_->was_cut_short)
        state_->solver.push();
    state_->asserted_starts.push_back(state_->asserted.size());
    state_->scope_starts.push_back(state_->in_scope.size());
}

void Solver::pop(unsigned scopes) {
    if (scopes == 0)
        return;
    // The C call, since a destructor pops and so this must not throw.
    if (!state_->was_cut_short)
        Z3_solver_pop(state_->context, state_->solver, scopes);
    const size_t remaining = state_->scope_starts.size() - scopes;
    state_->asserted.erase(state_->asserted.begin() + static_cast<long>(state_->asserted_starts[remaining]),
                           state_->asserted.end());
    state_->asserted_starts.resize(remaining);
    for (; state_->in_scope.size() > state_->scope_starts[remaining]; state_->in_scope.pop_back()) {
        const Term term = state_->in_scope.back();
        state_->ids_in_scope.erase(term->id);
        if (term->op == Op::Apply && !is_point(term))
            --state_->symbolic_applications.find(term->operands[0]->id)->second;
    }
    state_->scope_starts.resize(remaining);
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
    state_->renew();
    switch (Z3_solver_check(state_->context, state_->solver)) {
    case Z3_L_TRUE:
        return Answer::Satisfiable;
    case Z3_L_FALSE:
        return Answer::Unsatisfiable;
    default:
        state_->was_cut_short = true;
        return Answer::Unknown;
    }
}

Model Solver::model() const {
    const z3::model found = state_->solver.get_model();
    std::vector<std::pair<Term, Integer>> values;
    for (const Term term : state_->in_scope) {
        if (!is_claimable(term) || !state_->translate(term).is_const())
            continue;
        const z3::func_decl symbol = state_->translate(term).decl();
        if (!found.has_interp(symbol))
            continue;
        const z3::expr value = found.get_const_interp(symbol);
        int64_t small = 0;
        if (value.is_numeral())
            values.emplace_back(term, value.is_numeral_i64(small)
                                          ? Integer(small)
                                          : Integer(Z3_get_numeral_string(value.ctx(), value)));
    }
    return Model::claiming(std::move(values));
}

std::span<const Term> Solver::terms_in_scope() const {
    return state_->in_scope;
}

uint64_t Solver::newly_spent() {
    const z3::stats statistics = state_->solver.statistics();
    for (unsigned i = statistics.size(); i-- > 0;) {
        if (std::strcmp(Z3_stats_get_key(state_->context, statistics, i), "rlimit count") != 0)
            continue;
        const uint64_t total = statistics.is_uint(i) ? statistics.uint_value(i)
                                                     : static_cast<uint64_t>(statistics.double_value(i));
        return total - std::exchange(state_->spent, total);
    }
    return 0;
}

} // namespace gradus::smt
