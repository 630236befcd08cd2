#include "prob/expectation/extremum.h"

#include "prob/expectation/idioms.h"
#include "static/smt/sorted/linear.h"

#include <algorithm>
#include <set>

namespace gradus::heyvl {
namespace {

constexpr size_t max_levels = 32, max_witnesses = 24;

bool mentions(Term term, Term variable) {
    return std::ranges::count(term->loose, variable) > 0;
}

Value substituted(const Value& value, const logic::TermMap<Term>& replacements) {
    return {substitute(value.term, replacements), substitute(value.is_infinite, replacements)};
}

/// The values of a term that only chooses among a few constants.
std::optional<std::set<Rational>> levels_of(Term term) {
    std::set<Rational> levels;
    std::vector<Term> pending = {term};
    for (size_t next = 0; next < pending.size(); ++next) {
        const Term part = pending[next];
        if (part.is_constant())
            levels.insert(part->constant);
        else if (part->op == logic::Op::Ite && pending.size() < 2 * max_levels)
            pending.insert(pending.end(), {part->operands[1], part->operands[2]});
        else
            return std::nullopt;
    }
    return levels;
}

/// Values of the variable at which a comparison in the body turns, and their neighbours.
std::set<Term> witnesses_for(Term variable, const Value& body) {
    Terms& terms = *variable->terms;
    const bool is_unsigned = variable->symbol->result.range != logic::Sort::Range::All;
    std::set<Term> witnesses = {terms.number(0)};
    const auto solve = [&](Term difference) {
        const logic::Linear sum(difference);
        const auto found = sum.parts.find(variable);
        if (found == sum.parts.end() || witnesses.size() >= max_witnesses)
            return;
        const Term root = variable - Rational(1 / found->second) * difference;
        if (root->loose.empty() && (root->kind == logic::Kind::Int || variable->kind == logic::Kind::Real))
            for (const int step : {-1, 0, 1})
                witnesses.insert(is_unsigned ? maximum(root + step, terms.number(0)) : root + step);
    };
    logic::TermSet seen;
    for (const Term whole : {body.term, body.is_infinite})
        for_each_new_part(whole, seen, [&](Term part) {
            if (part->op == logic::Op::AtMost || part->op == logic::Op::Equals)
                solve(part->operands[0] + -part->constant);
            else if (part->op == logic::Op::Min)
                solve(part->operands[0] - part->operands[1]);
        });
    return witnesses;
}

/// A fresh value that is a bound, and the tightest one.
class AxiomatisedExtremum {
public:
    AxiomatisedExtremum(Side side, std::vector<Term> variables, const Value& body)
        : side_(side), variables_(std::move(variables)), body_(body) {
        for (const Term variable : pack(body)->loose)
            if (std::ranges::count(variables_, variable) == 0)
                outer_.push_back(variable);
    }

    [[nodiscard]] Value declare(Theory& theory) const {
        std::vector<logic::Sort> parameters;
        parameters.reserve(outer_.size());
        for (const Term variable : outer_)
            parameters.push_back(variable->symbol->result);
        const Law law{
            .fact = [self = *this](Term value) { return self.is_bound(value) && self.is_tight(value); },
            .stronger_fact = [self =
                                  *this](Term value) { return self.is_bound(value) && self.is_met(value); },
            .dependence = [self = *this](Term value) { return self.dependence(value); }};
        return unpack(
            body_.term->terms->apply(theory.declare(parameters, sort_of(Type::EUReal), law), outer_));
    }

private:
    [[nodiscard]] Value body_at(Term application) const {
        logic::TermMap<Term> arguments;
        for (size_t i = 0; i < outer_.size(); ++i)
            arguments.emplace(outer_[i], application->operands[i]);
        return substituted(body_, arguments);
    }

    [[nodiscard]] Term is_bound(Term application) const {
        const Value body = body_at(application);
        const Term instance = is_no_better(side_, unpack(application), body);
        std::vector<Term> facts = {forall(variables_, instance)};
        if (variables_.size() == 1 && variables_[0]->kind != logic::Kind::Opaque)
            for (const Term witness : witnesses_for(variables_[0], body))
                facts.push_back(substitute(instance, {{variables_[0], witness}}));
        // Some integer exceeds any finite bound, which shows where there is none.
        if (variables_.size() == 1 && variables_[0]->kind == logic::Kind::Int && application->loose.empty()) {
            const Term beyond = application->terms->fresh_constant(sort_of(Type::UInt));
            facts.push_back(less(application, beyond) && substitute(instance, {{variables_[0], beyond}}));
        }
        return application->terms->all_of(facts);
    }

    [[nodiscard]] Term is_tight(Term application) const {
        const Value body = body_at(application), self = unpack(application);
        const auto is_no_tighter = [&](const Value& other) {
            return implies(forall(variables_, is_no_better(side_, other, body)),
                           is_no_better(side_, other, self));
        };
        const Term other = application->terms->fresh_bound(sort_of(Type::UReal));
        return forall({other}, is_no_tighter(other)) && is_no_tighter(embed(application->terms->truth(true)));
    }

    [[nodiscard]] Term is_met(Term application) const {
        return exists(variables_, equal_values(unpack(application), body_at(application)));
    }

    [[nodiscard]] Term dependence(Term application) const {
        const Term any = application->terms->fresh_constant(sort_of(Type::EUReal));
        return forall(variables_, equal(any, pack(body_at(application))));
    }

    Side side_;
    std::vector<Term> variables_, outer_;
    Value body_;
};

} // namespace

Value extremum(Theory& theory, Side side, std::vector<Term> variables, const Value& body,
               const std::vector<std::vector<Term>>& patterns) {
    Terms& terms = *body.term->terms;
    const Term is_infinite = side == Side::Lower ? forall(variables, body.is_infinite, patterns)
                                                 : exists(variables, body.is_infinite, patterns);
    if (std::ranges::none_of(variables, [&](Term each) { return mentions(body.term, each); }))
        return {body.term, is_infinite};

    if (const std::optional<std::set<Rational>> levels = levels_of(body.term)) {
        std::vector<Rational> worst_first(levels->begin(), levels->end());
        if (side == Side::Lower)
            std::ranges::reverse(worst_first);
        Term best = terms.number(worst_first[0]);
        for (const Rational& level : std::span(worst_first).subspan(1)) {
            const Term value = terms.number(level);
            best = ite(exists(variables, equal_values(body, value), patterns), value, best);
        }
        return {best, is_infinite};
    }

    std::erase_if(variables,
                  [&](Term each) { return !mentions(body.term, each) && !mentions(body.is_infinite, each); });
    const auto flag = std::ranges::find(variables, logic::Kind::Bool, [](Term each) { return each->kind; });
    if (flag == variables.end())
        return AxiomatisedExtremum(side, std::move(variables), body).declare(theory);
    const auto at = [&](bool value) { return substituted(body, {{*flag, terms.truth(value)}}); };
    const Value both = combine(worse_for(side), at(false), at(true));
    variables.erase(flag);
    return extremum(theory, side, std::move(variables), both);
}

} // namespace gradus::heyvl
