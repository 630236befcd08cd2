#include "static/smt/horn.h"

#include "static/smt/back_translation.h"
#include "static/smt/definition.h"
#include "static/smt/flag.h"
#include "static/smt/quantifier.h"
#include "static/smt/translation.h"
#include "static/smt/z3_setup.h"

namespace gradus::smt {
namespace {

class Spacer {
public:
    Spacer(Terms& terms, const HornProblem& problem, unsigned budget, unsigned seed)
        : terms_(terms), problem_(problem) {
        context_.set("rlimit", std::to_string(budget).c_str());
        z3::params parameters(context_);
        parameters.set("engine", context_.str_symbol("spacer"));
        parameters.set("spacer.random_seed", seed);
        // Z3 4.8 does not undo these faithfully in its solutions and its derivations.
        for (const char* change : {"xform.inline_eager", "xform.inline_linear", "xform.slice", "xform.coi",
                                   "xform.subsumption_checker", "xform.compress_unbound"})
            parameters.set(change, false);
        engine_.set(parameters);

        for (const std::vector<Term>& each : problem.parameters)
            declare(each);
        declare({}); // What the rules with no head conclude.
    }

    HornResult solve() {
        HornResult result;
        try {
            for (const HornProblem::Rule& rule : problem_.rules)
                add(rule);
            z3::expr goal = relations_.back()();
            const z3::check_result reached = engine_.query(goal);
            if (reached == z3::unsat) {
                result.solution = solution();
                result.answer = Answer::Satisfiable;
            } else if (reached == z3::sat) {
                std::vector<GroundAtom> last;
                gather(engine_.get_answer(), last, result.derivation);
                result.answer = Answer::Unsatisfiable;
            }
        } catch (const z3::exception&) { // Also when the budget runs out.
            result.answer = Answer::Unknown;
        } catch (const Inexpressible&) {
            result.answer = Answer::Unknown;
        }
        result.spent = resources_used(engine_.statistics());
        return result;
    }

private:
    static constexpr Translation::Style style{.has_boolean_flags = true, .has_division = true};

    void declare(std::span<const Term> parameters) {
        z3::sort_vector domain(context_);
        for (const Term parameter : parameters)
            domain.push_back(is_flag(parameter) ? context_.bool_sort() : context_.int_sort());
        const std::string name = "r" + std::to_string(relations_.size());
        z3::func_decl relation = context_.function(name.c_str(), domain, context_.bool_sort());
        engine_.register_relation(relation);
        relation_numbers_.emplace(relation.id(), relations_.size());
        relations_.push_back(relation);
    }

    void add(const HornProblem::Rule& rule) {
        Translation translate(context_, style);
        std::vector<Term> roots = {rule.body};
        const auto translate_atom = [&](const HornProblem::Atom& atom) {
            z3::expr_vector arguments(context_);
            for (size_t i = 0; i < atom.arguments.size(); ++i) {
                const bool is_boolean = is_flag(problem_.parameters[atom.relation][i]);
                roots.push_back(is_boolean ? as_condition(atom.arguments[i]) : atom.arguments[i]);
                arguments.push_back(translate(roots.back()));
            }
            return relations_[atom.relation](arguments);
        };
        std::unordered_set<uint32_t> seen;
        for (const auto& [flag, atom] : rule.premises) {
            const z3::expr premise = translate_atom(atom);
            translate.define(as_condition(flag), premise);
            translate.define(!as_condition(flag), !premise);
            seen.insert(flag->id);
        }
        const z3::expr head = rule.head ? translate_atom(*rule.head) : relations_.back()();

        z3::expr_vector variables(context_);
        z3::expr_vector body(context_);
        body.push_back(translate(rule.body));
        while (!roots.empty()) {
            const Term term = roots.back();
            roots.pop_back();
            if (!seen.insert(term->id).second)
                continue;
            std::ranges::copy(ground_operands(term), std::back_inserter(roots));
            if (term->is_boolean() || term.constant() || !translate.variable(term).is_const())
                continue;
            variables.push_back(translate.variable(term));
            translate.pin_down(term, [&](const z3::expr& fact) { body.push_back(fact); });
            roots.push_back(definition(term));
            if (term->op != Op::Sealed)
                body.push_back(translate(roots.back()));
        }
        z3::expr formula = z3::implies(z3::mk_and(body), head);
        if (!variables.empty())
            formula = z3::forall(variables, formula);
        engine_.add_rule(formula, context_.str_symbol(""));
    }

    std::vector<Term> solution() {
        constexpr int inductive_level = -1;
        std::vector<Term> formulas;
        for (size_t i = 0; i < problem_.parameters.size(); ++i) {
            const z3::expr lemmas = engine_.get_cover_delta(inductive_level, relations_[i]);
            formulas.push_back(term_of(lemmas, terms_, problem_.parameters[i]));
        }
        return formulas;
    }

    /// Adds the steps of a proof to `steps`, and what it shows of the problem's relations to `shown`. Z3 has
    /// relations of its own too, and their premises pass through them.
    void gather(const z3::expr& proof, std::vector<GroundAtom>& shown, std::vector<HornResult::Step>& steps) {
        if (!proof.is_app() || proof.num_args() == 0 || proof.decl().decl_kind() == Z3_OP_PR_ASSERTED)
            return;
        const z3::expr fact = proof.arg(proof.num_args() - 1);
        const auto number =
            fact.is_app() ? relation_numbers_.find(fact.decl().id()) : relation_numbers_.end();
        const bool is_ours = number != relation_numbers_.end();
        HornResult::Step step;
        if (is_ours && number->second < problem_.parameters.size())
            shown.push_back(step.conclusion.emplace(GroundAtom{number->second, point_of(fact)}));
        if (is_ours && !proved_.insert(fact.id()).second)
            return;
        for (unsigned i = 0; i + 1 < proof.num_args(); ++i)
            gather(proof.arg(i), is_ours ? step.premises : shown, steps);
        if (is_ours)
            steps.push_back(std::move(step));
    }

    static std::vector<Integer> point_of(const z3::expr& fact) {
        std::vector<Integer> point;
        for (unsigned i = 0; i < fact.num_args(); ++i) {
            const std::optional<Integer> value = value_of(fact.arg(i));
            if (!value)
                throw Inexpressible();
            point.push_back(*value);
        }
        return point;
    }

    Terms& terms_;
    const HornProblem& problem_;
    z3::context context_;
    z3::fixedpoint engine_{context_};
    std::vector<z3::func_decl> relations_;
    std::unordered_map<unsigned, size_t> relation_numbers_;
    std::unordered_set<unsigned> proved_;
};

} // namespace

HornResult solve_horn(Terms& terms, const HornProblem& problem, unsigned budget, unsigned seed) {
    return Spacer(terms, problem, budget, seed).solve();
}

} // namespace gradus::smt
