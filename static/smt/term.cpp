// Interning, and the Boolean operators.
#include "static/smt/term.h"

#include <boost/container_hash/hash.hpp>

#include <algorithm>
#include <ranges>

namespace gradus::smt {
namespace {

/// A larger conjunction stays one operand, or long paths would cost quadratic space.
constexpr size_t flatten_limit = 8;

bool by_id(Term a, Term b) {
    return a->id < b->id;
}

} // namespace

bool Term::is_true() const {
    return *this == node_->terms->truth(true);
}

bool Term::is_false() const {
    return *this == node_->terms->truth(false);
}

const Integer* Term::constant() const {
    return node_->op == Op::Sum && node_->operands.empty() ? &node_->constant : nullptr;
}

size_t Terms::Hash::operator()(const Node* node) const {
    auto seed = static_cast<size_t>(node->op);
    const auto add_integer = [&](const Integer& value) {
        boost::hash_combine(seed, *value.backend().limbs() + value.backend().size() + value.sign());
    };
    for (const Term operand : node->operands)
        boost::hash_combine(seed, operand->id);
    std::ranges::for_each(node->coefficients, add_integer);
    add_integer(node->constant);
    return seed;
}

bool Terms::Same::operator()(const Node* a, const Node* b) const {
    return a->op == b->op && a->operands == b->operands && a->constant == b->constant &&
           a->coefficients == b->coefficients;
}

Terms::Terms() {
    true_ = Term(adopt({.op = Op::All, .bounds = Interval::point(1)}));
    false_ = Term(adopt({.op = Op::Not, .operands = {true_}, .bounds = Interval::point(0)}));
    interned_ = {&nodes_[0], &nodes_[1]};
}

const Node* Terms::adopt(Node node) {
    node.terms = this;
    node.id = static_cast<uint32_t>(nodes_.size());
    return &nodes_.emplace_back(std::move(node));
}

Term Terms::intern(Node node) {
    if (const auto known = interned_.find(&node); known != interned_.end())
        return Term(*known);
    node.bounds = bounds_from_operands(node, [](Term operand) { return operand->bounds; });
    if (!node.operands.empty() && node.bounds.is_point())
        return node.is_boolean() ? truth(*node.bounds.low == 1) : number(*node.bounds.low);
    if (node.op == Op::Apply)
        node.traits = node.operands[0]->traits;
    node.needs_instances = node.op == Op::First || node.traits.is_defined;
    for (const Term operand : node.operands) {
        node.traits.is_approximate |= operand->traits.is_approximate;
        node.needs_instances |= operand->needs_instances;
        node.variables |= operand->variables;
    }
    if (node.op == Op::First)
        node.variables &= ~(uint32_t{1} << node.constant.convert_to<unsigned>());
    const Term term(*interned_.insert(adopt(std::move(node))).first);
    if (term->op == Op::Apply && !is_point(term))
        first_symbolic_applications_.try_emplace(term->operands[0]->id, term->id);
    return term;
}

uint32_t Terms::oldest_dependent(Term point) const {
    const auto symbolic = point->op == Op::Apply ? first_symbolic_applications_.find(point->operands[0]->id)
                                                 : first_symbolic_applications_.end();
    return symbolic != first_symbolic_applications_.end() ? std::min(point->id, symbolic->second) : point->id;
}

Term Terms::number(const Integer& value) {
    return intern({.op = Op::Sum, .constant = value});
}

Term Terms::symbol(Interval bounds, SymbolTraits traits) {
    return smt::apply(function(std::move(bounds), traits), open_binders);
}

Term Terms::function(Interval bounds, SymbolTraits traits) {
    return Term(adopt({.bounds = std::move(bounds), .traits = traits}));
}

Term Terms::binder(Interval bounds) {
    return Term(adopt({.bounds = std::move(bounds), .variables = binder_bit}));
}

Term Terms::variable(unsigned number) {
    Term& variable = variables_.at(number);
    if (variable.is_null())
        variable = Term(adopt({.variables = uint32_t{1} << number}));
    return variable;
}

Term Terms::approximately(Term value) {
    if (approximation_.is_null())
        approximation_ = function(Interval::point(0), {.is_approximate = true});
    return value->traits.is_approximate ? value
                                        : intern({.op = Op::Sealed, .operands = {value, approximation_}});
}

Term Terms::flag(SymbolTraits traits) {
    return !(symbol({0, 1}, traits) <= number(0));
}

Term Terms::all_of(std::span<const Term> conjuncts) {
    Node node{.op = Op::All};
    auto& operands = node.operands;
    for (const Term conjunct : conjuncts) {
        if (conjunct == false_)
            return false_;
        if (conjunct->op == Op::All && conjunct->operands.size() <= flatten_limit)
            operands.insert(operands.end(), conjunct->operands.begin(), conjunct->operands.end());
        else
            operands.push_back(conjunct);
    }
    std::sort(operands.begin(), operands.end(), by_id);
    operands.erase(std::unique(operands.begin(), operands.end()), operands.end());

    const auto is_present = [&](Term term) {
        return std::binary_search(operands.begin(), operands.end(), term, by_id);
    };
    for (const Term operand : operands) {
        if (operand->op != Op::Not)
            continue;
        const Term denied = operand->operands[0];
        if (is_present(denied) ||
            (denied->op == Op::All && std::ranges::all_of(denied->operands, is_present)))
            return false_;
    }
    return operands.size() == 1 ? operands[0] : intern(std::move(node));
}

Term Terms::any_of(std::span<const Term> disjuncts) {
    boost::container::small_vector<Term, 4> denied;
    for (const Term disjunct : disjuncts)
        denied.push_back(!disjunct);
    return !all_of({denied.data(), denied.size()});
}

void for_each_part(Term term, const std::function<bool(Term)>& visit) {
    std::unordered_set<uint32_t> seen = {term->id};
    for (std::vector<Term> pending = {term}; !pending.empty();) {
        const Term next = pending.back();
        pending.pop_back();
        if (visit(next))
            for (const Term operand : next->operands)
                if (seen.insert(operand->id).second)
                    pending.push_back(operand);
    }
}

Term apply(Term function, std::span<const Term> arguments) {
    Node node{.op = Op::Apply, .operands = {function}};
    node.operands.insert(node.operands.end(), arguments.begin(), arguments.end());
    return arguments.empty() ? function : function->terms->intern(std::move(node));
}

bool is_point(Term application) {
    return std::ranges::all_of(application->operands | std::views::drop(1),
                               [](Term argument) { return argument.constant() != nullptr; });
}

Term operator!(Term a) {
    return a->op == Op::Not ? a->operands[0] : a->terms->intern({.op = Op::Not, .operands = {a}});
}

Term atom_of(Term condition) {
    return condition->op == Op::Not ? condition->operands[0] : condition;
}

Term operator&&(Term a, Term b) {
    if (a.is_true() || b.is_true())
        return a.is_true() ? b : a;
    return a == !b ? a->terms->truth(false) : a->terms->all_of(std::array{a, b});
}

Term operator||(Term a, Term b) {
    return !(!a && !b);
}

Term implies(Term premise, Term conclusion) {
    return !(premise && !conclusion);
}

} // namespace gradus::smt
