// Interning, the connectives and the quantifiers.
#include "static/smt/sorted/linear.h"

#include <boost/container_hash/hash.hpp>

#include <algorithm>

namespace gradus::smt::sorted {
namespace {

/// A longer conjunction stays whole inside another, or a chain of them would take quadratic time.
constexpr size_t max_flattened = 16;

size_t limbs_of(const Rational& value) {
    return mpz_size(value.get_num_mpz_t()) + mpz_size(value.get_den_mpz_t());
}

size_t hash_of(const Rational& value) {
    return boost::hash_value(
        std::tuple(value.get_num().get_ui(), value.get_den().get_ui(), limbs_of(value), sgn(value)));
}

void make_set(std::vector<Term>& terms) {
    std::sort(terms.begin(), terms.end());
    terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
}

bool has(const std::vector<Term>& set, Term term) {
    return std::binary_search(set.begin(), set.end(), term);
}

Bounds bounds_of(const Node& node) {
    const auto of = [&](size_t operand) -> const Bounds& { return node.operands[operand]->bounds; };
    switch (node.op) {
    case Op::Constant:
        return {node.constant, node.constant};
    case Op::Bound:
    case Op::Apply:
        return node.symbol->result.range == Sort::Range::NonNegative ? Bounds{0, std::nullopt} : Bounds{};
    case Op::Ite:
        return hull(of(1), of(2));
    case Op::Min:
        return minimum(of(0), of(1));
    case Op::Inverse:
        return inverse(of(0));
    case Op::Modulo:
        return of(1).is_positive() ? Bounds{0, (of(1) + Bounds{-1, -1}).high} : Bounds{};
    case Op::Sum: {
        Bounds sum{node.constant, node.constant};
        for (size_t i = 0; i < node.operands.size(); ++i)
            sum = sum + node.coefficients[i] * of(i);
        return sum;
    }
    case Op::Product: {
        Bounds product = of(0);
        for (size_t i = 1; i < node.operands.size(); ++i)
            product = product * of(i);
        return product;
    }
    default:
        return {};
    }
}

void complete(Node& node) {
    if (node.kind != Kind::Bool)
        node.bounds = bounds_of(node);
    node.has_quantifier = node.op == Op::Forall;
    if (node.op == Op::Bound)
        node.loose.emplace_back(&node);
    for (const Term operand : node.operands) {
        node.has_quantifier |= operand->has_quantifier;
        node.loose.insert(node.loose.end(), operand->loose.begin(), operand->loose.end());
    }
    make_set(node.loose);
    if (node.op == Op::Forall)
        for (const Term variable : std::span(node.operands).subspan(1))
            std::erase(node.loose, variable);
}

bool is_matchable(Term pattern) {
    bool is_plain = pattern->op == Op::Apply;
    TermSet seen;
    for_each_new_part(pattern, seen, [&](Term part) {
        is_plain &= part->op == Op::Apply || part->op == Op::Bound || part->op == Op::Constant ||
                    part->op == Op::Sum || part->op == Op::Product;
    });
    return is_plain;
}

} // namespace

size_t TermHash::operator()(const std::vector<Term>& terms) const {
    size_t hash = terms.size();
    for (const Term term : terms)
        boost::hash_combine(hash, term->id);
    return hash;
}

size_t Terms::NodeHash::operator()(const Node* node) const {
    size_t hash = TermHash()(node->operands);
    boost::hash_combine(hash, node->op);
    for (const Rational& coefficient : node->coefficients)
        boost::hash_combine(hash, hash_of(coefficient));
    boost::hash_combine(hash, node->symbol != nullptr ? node->symbol->id : hash_of(node->constant));
    return hash;
}

bool Terms::NodeEqual::operator()(const Node* a, const Node* b) const {
    return a->op == b->op && a->kind == b->kind && a->operands == b->operands && a->symbol == b->symbol &&
           a->constant == b->constant && a->coefficients == b->coefficients;
}

void Terms::spend(uint64_t work) {
    if (work > budget_)
        throw Exhausted();
    budget_ -= work;
}

Term Terms::intern(Node node) {
    size_t limbs = limbs_of(node.constant);
    for (const Rational& coefficient : node.coefficients)
        limbs += limbs_of(coefficient);
    spend(1 + node.operands.size() + limbs / 8);
    if (const auto known = interned_.find(&node); known != interned_.end())
        return Term(*known);
    node.terms = this;
    node.id = static_cast<uint32_t>(nodes_.size());
    Node& kept = nodes_.emplace_back(std::move(node));
    complete(kept);
    interned_.insert(&kept);
    // Products square their bounds, and so can outgrow their own size.
    spend(kept.loose.size() +
          (limbs_of(kept.bounds.low.value_or(0)) + limbs_of(kept.bounds.high.value_or(0))) / 8);
    return Term(&kept);
}

Term Terms::truth(bool value) {
    return intern({.constant = value ? 1 : 0});
}

Term Terms::number(const Rational& value) {
    return intern({.kind = value.get_den() == 1 ? Kind::Int : Kind::Real, .constant = value});
}

const Symbol* Terms::declare(std::vector<Sort> parameters, Sort result) {
    return &symbols_.emplace_back(
        Symbol{std::move(parameters), std::move(result), static_cast<uint32_t>(symbols_.size())});
}

Term Terms::apply(const Symbol* symbol, std::vector<Term> arguments) {
    return intern({Op::Apply, symbol->result.kind, std::move(arguments), symbol});
}

Term Terms::fresh_bound(Sort sort) {
    const Symbol* symbol = declare({}, std::move(sort));
    return intern({Op::Bound, symbol->result.kind, {}, symbol});
}

Term Terms::all_of(const std::vector<Term>& conditions) {
    std::vector<Term> parts;
    for (const Term condition : conditions) {
        if (condition.is_false())
            return condition;
        if (condition->op == Op::And && condition->operands.size() <= max_flattened)
            parts.insert(parts.end(), condition->operands.begin(), condition->operands.end());
        else if (!condition.is_true())
            parts.push_back(condition);
    }
    make_set(parts);
    if (std::ranges::any_of(parts,
                            [&](Term part) { return part->op == Op::Not && has(parts, part->operands[0]); }))
        return truth(false);
    if (parts.size() <= 1)
        return parts.empty() ? truth(true) : parts[0];
    return intern({Op::And, Kind::Bool, std::move(parts)});
}

Term operator!(Term a) {
    if (a.is_constant())
        return a->terms->truth(a.is_false());
    return a->op == Op::Not ? a->operands[0] : a->terms->intern({Op::Not, Kind::Bool, {a}});
}

Term operator&&(Term a, Term b) {
    return a.is_true() ? b : b.is_true() ? a : a->terms->all_of({a, b});
}

Term operator||(Term a, Term b) {
    return a.is_false() ? b : b.is_false() ? a : !(!a && !b);
}

Term implies(Term a, Term b) {
    return !(a && !b);
}

Term ite(Term condition, Term a, Term b) {
    if (condition.is_constant() || a == b)
        return condition.is_true() ? a : b;
    if (condition->op == Op::Not)
        return ite(condition->operands[0], b, a);
    if (a->op == Op::Ite && a->operands[0] == condition)
        return ite(condition, a->operands[1], b);
    if (b->op == Op::Ite && b->operands[0] == condition)
        return ite(condition, a, b->operands[2]);
    if (a->kind == Kind::Int || a->kind == Kind::Real)
        return numeric_ite(condition, a, b);
    if (a.is_constant())
        return a.is_true() ? condition || b : !condition && b;
    if (b.is_constant())
        return b.is_true() ? implies(condition, a) : condition && a;
    return a->terms->intern({Op::Ite, a->kind, {condition, a, b}});
}

Term equal(Term a, Term b) {
    if (a == b)
        return a->terms->truth(true);
    if (a->kind == Kind::Int || a->kind == Kind::Real)
        return numeric_equal(a, b);
    if (a.is_constant() || b.is_constant())
        return ite(a, b, !b);
    return a->terms->intern({Op::Same, Kind::Bool, {std::min(a, b), std::max(a, b)}});
}

Term forall(std::vector<Term> variables, Term body, const std::vector<std::vector<Term>>& patterns) {
    const auto is_unused = [&](Term variable) { return !has(body->loose, variable); };
    std::vector<Term> kept;
    for (const std::vector<Term>& parts : patterns) {
        const Term pattern = body->terms->intern({Op::Pattern, Kind::Bool, parts});
        const auto is_covered = [&](Term variable) { return has(pattern->loose, variable); };
        if (std::ranges::all_of(parts, is_matchable) && std::ranges::all_of(variables, is_covered))
            kept.push_back(pattern);
    }
    if (std::ranges::all_of(variables, is_unused))
        return body;
    if (kept.empty())
        std::erase_if(variables, is_unused);
    variables.insert(variables.begin(), body);
    variables.insert(variables.end(), kept.begin(), kept.end());
    return body->terms->intern({Op::Forall, Kind::Bool, std::move(variables)});
}

Term exists(std::vector<Term> variables, Term body, const std::vector<std::vector<Term>>& patterns) {
    return !forall(std::move(variables), !body, patterns);
}

void for_each_new_part(Term term, TermSet& seen, const std::function<void(Term)>& visit) {
    if (!seen.insert(term).second)
        return;
    for (const Term operand : term->operands)
        for_each_new_part(operand, seen, visit);
    visit(term);
}

} // namespace gradus::smt::sorted
