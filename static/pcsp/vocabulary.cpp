#include "static/pcsp/vocabulary.h"

#include "static/pcsp/elimination.h"
#include "static/smt/flag.h"

#include <algorithm>
#include <map>
#include <set>

namespace gradus::pcsp {
namespace {

constexpr size_t atom_part_limit = 24;
/// For one unknown.
constexpr size_t own_form_limit = 60;
constexpr size_t atoms_per_form_limit = 12;
constexpr size_t octagon_parameter_limit = 14;
constexpr size_t blended_form_limit = 5;
constexpr size_t blended_atom_limit = 3;
constexpr size_t rate_limit = 30;
constexpr size_t common_constant_limit = 6;
/// Atoms are carried from one unknown to another through this many clauses.
constexpr unsigned carrying_rounds = 2;
/// Larger constants are taken for the limits of a type, and larger steps for no steps.
constexpr int constant_limit = 1'000'000'001;
constexpr int modulus_limit = 256;

/// Whether linear arithmetic knows its meaning in full, with no choice in it.
bool is_linear(Term part) {
    const bool is_division = part->op == Op::Quotient || part->op == Op::Remainder;
    return (!smt::is_claimable(part) && part->op != Op::Select) ||
           (is_division && part->operands[1].constant());
}

using Role = Form::Role;

class Harvest {
public:
    Harvest(const System& system, Budget& budget)
        : system_(system), budget_(budget), forms_(system.unknowns.size()), steps_(system.unknowns.size()) {
        for (size_t unknown = 0; unknown < forms_.size(); ++unknown) {
            for (const Term parameter : parameters_of(unknown))
                forms_[unknown].push_back({parameter, Form::Kind::Parameter});
            steps_[unknown].resize(forms_[unknown].size());
            for (const Term hint : system.unknowns[unknown].hints)
                add_atoms(unknown, hint, Role::Carried);
        }
    }

    Vocabulary run() {
        for (const Clause& clause : system_.clauses)
            read(clause);
        for (unsigned round = 0; round < carrying_rounds; ++round)
            for (const Clause& clause : system_.clauses)
                carry(clause, round == 0);
        for (size_t unknown = 0; unknown < forms_.size(); ++unknown) {
            add_variants(unknown);
            add_pairs(unknown);
            add_blends(unknown);
        }
        return {std::move(forms_), common_constants(), period_};
    }

private:
    [[nodiscard]] const std::vector<Term>& parameters_of(size_t unknown) const {
        return system_.unknowns[unknown].parameters;
    }

    Form* form_for(size_t unknown, Term term, Form::Kind kind, bool may_add = true) {
        std::vector<Form>& forms = forms_[unknown];
        const Term core = smt::as_scaled(term).core;
        if (const auto known = std::ranges::find(forms, core, &Form::term); known != forms.end())
            return &*known;
        if (!may_add || core.is_null())
            return nullptr;
        forms.push_back({core, kind});
        return &forms.back();
    }

    /// Those of its comparisons that are over the parameters.
    void add_atoms(size_t unknown, Term formula, Role role) {
        const std::vector<Term>& parameters = parameters_of(unknown);
        const auto fits = [&](Term part) {
            return part->op == Op::Symbol ? std::ranges::find(parameters, part) != parameters.end()
                                          : is_linear(part);
        };
        for_each_part(formula, [&](Term atom) {
            if (!atom->is_comparison() || !is_small_and_all(atom, atom_part_limit, fits))
                return atom->op == Op::Not || atom->op == Op::All;
            // That a sum does not overflow decides nothing, and is seldom what keeps it from doing so.
            const bool is_limit =
                abs(atom->constant) >= constant_limit && atom->operands[0]->bounds.is_bounded();
            if (is_limit && atom->operands[0]->op != Op::Symbol)
                return false;
            const bool has_room = forms_[unknown].size() < parameters.size() + own_form_limit;
            if (Form* form = form_for(unknown, atom->operands[0], Form::Kind::Own, has_room)) {
                form->role = std::max(form->role, is_limit ? Role::None : role);
                if (form->atoms.size() < atoms_per_form_limit &&
                    std::ranges::find(form->atoms, atom) == form->atoms.end())
                    form->atoms.push_back(atom);
            }
            return false;
        });
    }

    /// Says the atoms in terms of the parameters, where the arguments allow that.
    void project(const Occurrence& onto, std::span<const Term> atoms,
                 const std::function<Role(Term)>& role_of) {
        const std::vector<Term>& parameters = parameters_of(onto.unknown);
        Elimination eliminate(parameters);
        std::vector<Term> unsolved;
        for (size_t i = 0; i < parameters.size(); ++i)
            if (const Term equation = equal(parameters[i], onto.arguments[i]); !eliminate.solve(equation))
                unsolved.push_back(equation);
        for (const Term atom : atoms)
            add_atoms(onto.unknown, eliminate(atom), role_of(atom));
        for (const Term equation : unsolved)
            add_atoms(onto.unknown, eliminate(equation),
                      onto.is_premise ? std::min(role_of(equation), Role::Condition) : Role::None);
        budget_.spend(eliminate.work() + atoms.size());
    }

    void read(const Clause& clause) {
        std::vector<Term> atoms;
        for (const Term part : parts_of(clause.roots())) {
            if (part->is_comparison() && !smt::is_flag(part->operands[0]))
                atoms.push_back(part);
            note_constants(part);
        }
        std::unordered_set<uint32_t> certain;
        for (const Term conjunct : conjuncts_of(clause.violation))
            certain.insert(atom_of(conjunct)->id);
        const Role greatest = clause.premise_count() == 0 ? Role::None
                              : clause.head() == nullptr  ? Role::Condition
                                                          : Role::Branch;
        const auto role_of = [&](Term atom) {
            return certain.contains(atom->id) ? std::min(greatest, Role::Condition) : greatest;
        };
        for (const Occurrence& occurrence : clause.occurrences)
            project(occurrence, atoms, role_of);
        for (const Occurrence& before : clause.occurrences)
            for (const Occurrence& after : clause.occurrences)
                if (before.is_premise && after.is_conclusion && before.unknown == after.unknown)
                    note_steps(before, after, atoms);
    }

    void note_constants(Term part) {
        if (part->op == Op::Modulo || part->op == Op::FloorDivide)
            note_modulus(part->constant);
        if (part->op == Op::Remainder && part->operands[1].constant())
            note_modulus(*part->operands[1].constant());
        for (const Integer& coefficient : part->coefficients)
            note_modulus(coefficient);
        if ((part->is_comparison() || part.constant()) && abs(part->constant) > 1 &&
            abs(part->constant) < constant_limit) {
            ++constants_[abs(part->constant)];
            if (part->op == Op::AtMost)
                ++constants_[abs(part->constant + 1)];
        }
    }

    void note_modulus(const Integer& modulus) {
        if (modulus != 0 && abs(modulus) <= modulus_limit)
            period_ = lcm(period_, abs(modulus));
    }

    /// By how much each parameter may change: the bounds of the difference, or what an atom says that it is.
    void note_steps(const Occurrence& before, const Occurrence& after, std::span<const Term> atoms) {
        for (size_t i = 0; i < before.arguments.size(); ++i) {
            const auto note = [&](const std::optional<Integer>& step) {
                if (step && *step != 0 && abs(*step) < constant_limit) {
                    steps_[before.unknown][i].insert(*step);
                    note_modulus(*step);
                }
            };
            const Term change = smt::unreduced(after.arguments[i] - before.arguments[i], Integer(1) << 32);
            note(change->bounds.low);
            note(change->bounds.high);
            const smt::Scaled scaled = smt::as_scaled(change);
            for (const Term atom : atoms)
                if (atom->op == Op::Equals && atom->operands[0] == scaled.core)
                    note(scaled.factor * atom->constant + scaled.offset);
        }
        budget_.spend(before.arguments.size() * atoms.size() / 64);
    }

    /// Around a loop they go only once, and backwards, since each turn would make new ones.
    void carry(const Clause& clause, bool goes_around_loops) {
        for (const Occurrence& from : clause.occurrences) {
            smt::Rewriter instantiate = smt::replacing(parameters_of(from.unknown), from.arguments);
            std::vector<Term> atoms;
            for (const Form& form : forms_[from.unknown])
                if (form.role != Role::None)
                    std::ranges::copy(instantiate(form.atoms), std::back_inserter(atoms));
            for (const Occurrence& to : clause.occurrences)
                if (to.unknown != from.unknown)
                    project(to, atoms, [](Term) { return Role::Carried; });
                else if (goes_around_loops && from.is_conclusion && to.is_premise)
                    project(to, atoms, [](Term) { return Role::None; });
        }
    }

    /// Such as how far there is to go, against how many steps are left.
    void add_blends(size_t unknown) {
        std::vector<Form> chief;
        std::ranges::copy_if(forms_[unknown], std::back_inserter(chief),
                             [](const Form& form) { return form.role != Role::None; });
        std::ranges::stable_sort(chief, std::greater(), &Form::role);
        chief.resize(std::min(chief.size(), blended_form_limit));
        std::vector<Term> excesses; // Each 0 where an atom turns.
        for (const Form& form : chief) {
            const size_t others = excesses.size();
            for (const Term atom :
                 std::span(form.atoms).first(std::min(form.atoms.size(), blended_atom_limit))) {
                const Term excess = form.term + -atom->constant;
                for (size_t i = 0; i < others; ++i) {
                    add_blend(unknown, excesses[i] + excess);
                    add_blend(unknown, excesses[i] - excess);
                }
                excesses.push_back(excess);
            }
        }
    }

    void add_blend(size_t unknown, Term blend) {
        Form* form = form_for(unknown, blend, Form::Kind::Blend);
        const Term bound = within(blend, {{}, 0});
        const Term atom = atom_of(bound);
        if (form != nullptr && form->kind == Form::Kind::Blend && atom->is_comparison() &&
            std::ranges::find(form->atoms, atom) == form->atoms.end())
            form->atoms.push_back(atom);
    }

    /// What is claimed of a bound `n` at the end often holds of the counter `i` on the way there.
    void add_variants(size_t unknown) {
        const auto is_difference = [](Term term) {
            return term->op == Op::Sum && term->operands.size() == 2 &&
                   term->coefficients[0] == -term->coefficients[1];
        };
        const std::vector<Form> own = forms_[unknown];
        for (const Form& link : own) {
            if (link.role == Role::None || !is_difference(link.term))
                continue;
            for (const size_t side : {0, 1}) {
                smt::Rewriter exchange;
                exchange.replace(link.term->operands[side], link.term->operands[1 - side]);
                for (const Form& form : own)
                    if (form.kind == Form::Kind::Own && form.role != Role::None && !is_difference(form.term))
                        for (const Term atom : exchange(form.atoms))
                            add_atoms(unknown, atom, Role::None);
            }
        }
    }

    void add_pairs(size_t unknown) {
        const std::vector<Term>& parameters = parameters_of(unknown);
        const bool has_octagons =
            std::ranges::count_if(parameters, std::not_fn(smt::is_flag)) <= long{octagon_parameter_limit};
        size_t rates = 0;
        for (size_t j = 0; j < parameters.size(); ++j) {
            budget_.spend(j);
            for (size_t i = 0; i < j; ++i) {
                const Term x = parameters[i];
                const Term y = parameters[j];
                if (smt::is_flag(x) || smt::is_flag(y))
                    continue;
                if (has_octagons) {
                    form_for(unknown, x - y, Form::Kind::Octagon);
                    form_for(unknown, x + y, Form::Kind::Octagon);
                }
                for (const Integer& x_step : steps_[unknown][i])
                    for (const Integer& y_step : steps_[unknown][j])
                        if (abs(x_step) != abs(y_step) && rates++ < rate_limit)
                            form_for(unknown, x * y_step - y * x_step, Form::Kind::Rate);
            }
        }
    }

    [[nodiscard]] std::vector<Integer> common_constants() const {
        std::vector<std::pair<Integer, unsigned>> ranked(constants_.begin(), constants_.end());
        std::ranges::stable_sort(ranked, std::greater(), &std::pair<Integer, unsigned>::second);
        ranked.resize(std::min(ranked.size(), common_constant_limit));
        std::set<Integer> constants = {-1, 0, 1};
        for (const auto& [constant, count] : ranked)
            constants.insert({constant, -constant});
        return {constants.begin(), constants.end()};
    }

    const System& system_;
    Budget& budget_;
    std::vector<std::vector<Form>> forms_;
    std::vector<std::vector<std::set<Integer>>> steps_; ///< By unknown and parameter.
    std::map<Integer, unsigned> constants_;
    Integer period_ = 2;
};

} // namespace

std::vector<Integer> Form::cuts() const {
    std::set<Integer> cuts;
    for (const Term atom : atoms) {
        cuts.insert(atom->constant);
        if (atom->op == Op::Equals)
            cuts.insert(atom->constant - 1);
    }
    return {cuts.begin(), cuts.end()};
}

Vocabulary vocabulary_of(const System& system, Budget& budget) {
    return Harvest(system, budget).run();
}

} // namespace gradus::pcsp
