#include "static/infer/constraints.h"

namespace gradus::infer {
namespace {

/// A larger bound on a step is only that of its type.
constexpr int rate_limit = 1 << 30;

Exprs arguments_of(const Relation& relation) {
    Exprs arguments = relation.context;
    arguments.insert(arguments.end(), relation.quantities.all.begin(), relation.quantities.all.end());
    return arguments;
}

std::vector<pcsp::Unknown> unknowns_for(const Network& network, smt::Terms& terms) {
    std::vector<pcsp::Unknown> unknowns;
    for (const Relation& relation : network.relations) {
        pcsp::Unknown& unknown = unknowns.emplace_back(pcsp::Unknown{terms.function({0, 1})});
        for (const Expr& argument : arguments_of(relation))
            unknown.parameters.push_back(terms.symbol(verifier::range_of(*argument->type)));
    }
    return unknowns;
}

} // namespace

Constraints::Constraints(const Network& network)
    : unknowns(unknowns_for(network, terms)), network_(network) {}

void Constraints::begin(const Activation& activation, verifier::Context& context) {
    if (std::exchange(activation_, &activation) != &activation)
        first_of_activation_ = all.size();
    all.resize(first_of_activation_);
    context_ = &context;
    arguments_.clear();
    abstraction_ = abstraction_into(terms);
}

/// The verifier sees only a flag.
Term Constraints::holds(RelationId relation, std::span<const Term> arguments) {
    arguments_[relation].emplace_back(arguments.begin(), arguments.end());
    std::vector<Term> translated;
    for (const Term argument : arguments)
        translated.push_back((*abstraction_)(argument));
    const Term flag = context_->terms.symbol({0, 1});
    abstraction_->replace(flag, smt::apply(unknowns[relation].function, translated));
    return equal(flag, 1);
}

void Constraints::add(const verifier::Path& path, Term goal, Constraint constraint) {
    if (path.is_evidently_infeasible())
        return;
    std::vector<Term> premises;
    for (const verifier::Fact* fact = path.last(); fact != nullptr; fact = fact->previous)
        if (fact->kind != verifier::Fact::Kind::Reserve || !has_address(fact->term))
            premises.push_back((*abstraction_)(fact->term));
    constraint.goal = (*abstraction_)(goal);
    constraint.formula = implies(terms.all_of(premises), constraint.goal);
    if (!constraint.formula.is_true())
        all.push_back(constraint);
}

/// A sum that grows by at most 9 as a counter grows by 1 suggests a bound on `sum - 9 * counter`. If that
/// loop makes at most 10 passes, and lies in another, it also suggests one on `sum - 9 * counter - 90 *
/// outer`. The solver cannot see these bounds, which only the path gives.
void Constraints::hint_at_rates(const verifier::Path& path, RelationId head) {
    const std::vector<Term>& first = arguments_[head][0];
    const std::vector<Term>& before = arguments_[head][1];
    const std::vector<Term>& after = arguments_[head].back();
    const std::vector<Term>& parameters = unknowns[head].parameters;
    const auto is_telling = [](const std::optional<Integer>& bound) {
        return bound && *bound != 0 && abs(*bound) < rate_limit;
    };
    const auto hint = [&](Term form) { unknowns[head].hints.push_back(form <= terms.number(0)); };
    for (size_t counter = 0; counter < before.size(); ++counter) {
        const std::optional<Integer> pace = distance(after[counter], before[counter]);
        if (!is_telling(pace))
            continue;
        const smt::Interval ways = path.bounds(after[counter] - first[counter]);
        const std::optional<Integer>& way = *pace > 0 ? ways.high : ways.low;
        for (size_t sum = 0; sum < before.size(); ++sum) {
            const smt::Interval steps = path.bounds(after[sum] - before[sum]);
            for (const std::optional<Integer>& step : {steps.low, steps.high}) {
                if (!is_telling(step) || steps.low == steps.high)
                    continue;
                const Term lead = parameters[sum] * *pace - parameters[counter] * *step;
                hint(lead);
                for (size_t outer = 0; is_telling(way) && outer < before.size(); ++outer)
                    if (after[outer] == first[outer] && is_stepped_elsewhere(first[outer], head))
                        hint(lead - parameters[outer] * (*step * *way));
            }
        }
    }
}

/// Whether the head of another loop has made the value unknown.
bool Constraints::is_stepped_elsewhere(Term value, RelationId head) const {
    return std::ranges::any_of(arguments_, [&](const auto& each) {
        const auto& [relation, uses] = each;
        return relation != head && network_.relations[relation].role == Relation::Role::Head &&
               uses.size() == 2 && std::ranges::count(uses[1], value) > std::ranges::count(uses[0], value);
    });
}

void Constraints::establish(const verifier::Path& path, Term application, RelationId relation) {
    if (network_.relations[relation].role == Relation::Role::Head && arguments_[relation].size() > 2)
        hint_at_rates(path, relation);
    add(path, application, {.concluded = relation});
}

void Constraints::demand(const verifier::Path& path, Term goal, const ir::Note& otherwise) {
    add(path, goal, {.otherwise = otherwise});
}

void Constraints::leave_unproved(ir::ObligationId obligation, const verifier::Failure& failure) {
    add(failure.path, !failure.violation,
        {.obligation = obligation, .is_of_memory = failure.missing.has_value()});
}

pcsp::Problem Constraints::problem() {
    pcsp::Problem whole{terms, unknowns};
    std::ranges::transform(all, std::back_inserter(whole.clauses), &Constraint::formula);
    return whole;
}

std::vector<std::pair<RelationId, Term>> Constraints::applications_in(Term formula) const {
    std::vector<std::pair<RelationId, Term>> found;
    for_each_part(formula, [&](Term part) {
        const std::optional<RelationId> relation = relation_of_(part);
        if (relation)
            found.emplace_back(*relation, part);
        return !relation;
    });
    return found;
}

Expr Constraints::spelled(RelationId relation, Term formula) const {
    const Exprs arguments = arguments_of(network_.relations[relation]);
    Names names;
    for (size_t i = 0; i < arguments.size(); ++i)
        names.emplace(unknowns[relation].parameters[i]->id, arguments[i]);
    return spell(formula, names);
}

Term Constraints::at(RelationId relation, Term formula, std::span<const Term> arguments,
                     smt::Terms& target) const {
    smt::Rewriter rewrite = abstraction_into(target);
    for (size_t i = 0; i < arguments.size(); ++i)
        rewrite.replace(unknowns[relation].parameters[i], arguments[i]);
    return rewrite(formula);
}

} // namespace gradus::infer
