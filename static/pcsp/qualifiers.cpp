#include "static/pcsp/qualifiers.h"

#include "static/pcsp/lattice.h"
#include "static/smt/flag.h"

#include <algorithm>

namespace gradus::pcsp {
namespace {

constexpr double own_cost = 1;
constexpr double neighbour_cost = 1.3; ///< An own atom, off by one.
constexpr double sign_cost = 1.4;      ///< A parameter against -1, 0 or 1.
constexpr double blend_surcharge = 0.7;
constexpr double pair_cost = 1.8;
constexpr double constant_cost = 2.2; ///< A parameter against any of the clauses' constants.
constexpr double residue_cost = 2.2;
constexpr double triple_cost = 3.5;
constexpr double fitted_cost = 4;
constexpr double cost_per_fitting = 0.3;
/// Of an equality or a congruence, for each unit of its complexity.
constexpr double cost_per_complexity = 0.14;

constexpr int listed_modulus_limit = 8;
constexpr size_t triple_parameter_limit = 5;
/// Equalities are also sought on each side of this many own atoms.
constexpr size_t side_limit = 6;

void add_qualifier(std::vector<Qualifier>& qualifiers, size_t unknown, Term literal, double cost,
                   bool is_fitted = false) {
    const Term atom = atom_of(literal);
    if (atom->is_comparison())
        qualifiers.push_back({unknown, atom, cost, is_fitted});
}

Term at_most(Term form, const Integer& bound) {
    return within(form, {{}, bound});
}

} // namespace

QualifierPool::QualifierPool(const System& system, const Vocabulary& vocabulary)
    : system_(system), vocabulary_(vocabulary) {
    std::vector<bool> occurs(system.unknowns.size());
    for (const Clause& clause : system.clauses)
        for (const Occurrence& each : clause.occurrences)
            occurs[each.unknown] = true;
    for (size_t unknown = 0; unknown < occurs.size(); ++unknown) {
        if (!occurs[unknown])
            continue;
        for (const Form& form : vocabulary.forms[unknown])
            add_comparisons(unknown, form);
        add_triples(unknown);
    }
}

void QualifierPool::add_comparisons(size_t unknown, const Form& form) {
    const auto add = [&](Term literal, double cost) { add_qualifier(fixed_, unknown, literal, cost); };
    if (smt::is_flag(form.term)) {
        add(smt::as_condition(form.term), own_cost);
        return;
    }
    const double surcharge = form.kind == Form::Kind::Blend ? blend_surcharge : 0;
    for (const Term atom : form.atoms)
        add(atom, own_cost + surcharge);
    for (const Integer& cut : form.cuts())
        for (const int offset : {0, -1, 1})
            add(at_most(form.term, cut + offset), neighbour_cost + surcharge);
    const bool is_parameter = form.kind == Form::Kind::Parameter;
    for (const Term atom : {at_most(form.term, 0), at_most(form.term, -1), equal(form.term, 0)})
        add(atom, is_parameter ? sign_cost : pair_cost);
    if (is_parameter) {
        for (const Integer& constant : vocabulary_.constants)
            for (const int offset : {0, -1})
                add(at_most(form.term, constant + offset), constant_cost);
        for (int modulus = 2; modulus <= listed_modulus_limit; ++modulus)
            for (int rest = 0; rest < modulus && (modulus == 3 || vocabulary_.period % modulus == 0); ++rest)
                add(equal(modulo(form.term, modulus), rest), residue_cost + cost_per_complexity * modulus);
    }
}

void QualifierPool::add_triples(size_t unknown) {
    std::vector<Term> numbers = system_.unknowns[unknown].parameters;
    std::erase_if(numbers, smt::is_flag);
    if (numbers.size() > triple_parameter_limit)
        return;
    for (size_t j = 0; j < numbers.size(); ++j) {
        for (size_t i = 0; i < j; ++i) {
            for (const Term total : numbers) {
                if (total == numbers[i] || total == numbers[j])
                    continue;
                const Term sum = numbers[i] + numbers[j];
                for (const Term atom : {equal(sum, total), sum <= total, total <= sum})
                    add_qualifier(fixed_, unknown, atom, triple_cost);
            }
        }
    }
}

std::vector<Qualifier> QualifierPool::general(const Samples& samples, const std::vector<bool>& holds) const {
    std::vector<std::vector<const Samples::Sample*>> members(system_.unknowns.size());
    for (size_t i = 0; i < samples.size(); ++i)
        if (holds[i])
            members[samples[i].atom.relation].push_back(&samples[i]);

    std::vector<Qualifier> qualifiers = fixed_;
    for (size_t unknown = 0; unknown < members.size(); ++unknown) {
        std::vector<Term> sides = {system_.terms.truth(true)};
        for (const Form& form : vocabulary_.forms[unknown])
            for (const Term atom : form.atoms)
                if (form.role != Form::Role::None && sides.size() < 2 * side_limit)
                    sides.insert(sides.end(), {atom, !atom});
        for (const Term side : sides) {
            Lattice lattice(system_.unknowns[unknown].parameters);
            size_t points = 0;
            for (const Samples::Sample* member : members[unknown]) {
                if (member->model.holds(side)) {
                    lattice.add(member->atom.point);
                    ++points;
                }
            }
            if (points < 2)
                continue;
            // Few points lie on a plane by chance.
            const double doubt = 1 + 2.0 / static_cast<double>(points);
            for (const Term fact : lattice.facts(vocabulary_.period))
                add_qualifier(qualifiers, unknown, fact,
                              doubt * cost_per_complexity * static_cast<double>(complexity(fact) + 4));
        }
    }
    return qualifiers;
}

std::vector<Qualifier> QualifierPool::fitted(const Samples::Sample& a, const Samples::Sample& b) const {
    std::vector<Qualifier> qualifiers;
    for (const Form& form : vocabulary_.forms[a.atom.relation]) {
        const Integer& one = a.model.value(form.term);
        const Integer& other = b.model.value(form.term);
        if (one == other)
            continue;
        const auto times = times_fitted_.find(form.term->id);
        const double cost = fitted_cost + (form.kind == Form::Kind::Parameter ? 0 : pair_cost - sign_cost) +
                            (times != times_fitted_.end() ? cost_per_fitting * times->second : 0);
        // Halfway, so that finding a constant takes as many rounds as it has bits.
        add_qualifier(qualifiers, a.atom.relation, at_most(form.term, smt::floor_divide(one + other, 2)),
                      cost, true);
    }
    return qualifiers;
}

} // namespace gradus::pcsp
