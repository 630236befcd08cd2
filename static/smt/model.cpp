#include "static/smt/model.h"

#include <boost/pending/disjoint_sets.hpp>

#include <algorithm>

namespace gradus::smt {
namespace {

Integer default_value(Term symbol) {
    const Interval& bounds = symbol->bounds;
    Integer wanted = symbol->traits.is_address ? (Integer(symbol->id) + 256) << 24 : Integer(0);
    return bounds.contains(wanted) ? wanted : bounds.at_least(wanted) ? *bounds.low : *bounds.high;
}

} // namespace

Model Model::symbols_only() const {
    Model copy;
    copy.symbols_ = symbols_;
    return copy;
}

const Integer& Model::value(Term term) const {
    if (const Integer* constant = term.constant())
        return *constant;
    if (const auto known = values_.find(term->id); known != values_.end())
        return known->second;
    Integer result = compute(term);
    return values_.emplace(term->id, std::move(result)).first->second;
}

Integer Model::compute(Term term) const {
    const auto operand = [&](size_t i) -> const Integer& { return value(term->operands[i]); };
    switch (term->op) {
    case Op::Symbol: {
        const Integer* assigned = symbols_.find(term->id);
        return assigned != nullptr ? *assigned : default_value(term);
    }
    case Op::Sum: {
        Integer sum = term->constant;
        for (size_t i = 0; i < term->operands.size(); ++i)
            sum += term->coefficients[i] * operand(i);
        return sum;
    }
    case Op::Product: {
        Integer product = 1;
        for (const Term factor : term->operands)
            product *= value(factor);
        return product;
    }
    case Op::Quotient:
        return operand(1) == 0 ? Integer(0) : operand(0) / operand(1);
    case Op::Remainder:
        return operand(1) == 0 ? operand(0) : operand(0) % operand(1);
    case Op::FloorDivide:
        return floor_divide(operand(0), term->constant);
    case Op::Modulo:
        return operand(0) - floor_divide(operand(0), term->constant) * term->constant;
    case Op::BitAnd:
        return operand(0) & operand(1);
    case Op::BitOr:
        return operand(0) | operand(1);
    case Op::BitXor:
        return operand(0) ^ operand(1);
    case Op::Select:
        return operand(operand(0) != 0 ? 1 : 2);
    case Op::Sealed:
        return operand(0);
    case Op::AtMost:
        return operand(0) <= term->constant ? 1 : 0;
    case Op::Equals:
        return operand(0) == term->constant ? 1 : 0;
    case Op::Not:
        return operand(0) == 0 ? 1 : 0;
    case Op::All:
        return std::ranges::all_of(term->operands, [&](Term conjunct) { return holds(conjunct); }) ? 1 : 0;
    }
    return 0;
}

void Model::gather_addresses(Term term, std::vector<Term>& addresses) const {
    if (term->traits.is_address)
        addresses.push_back(term);
    else if (term->op == Op::Select)
        gather_addresses(term->operands[holds(term->operands[0]) ? 1 : 2], addresses);
    else if (term->op == Op::Sum)
        for (const Term operand : term->operands)
            gather_addresses(operand, addresses);
}

Model Model::with_addresses_apart(std::span<const Term> atoms) const {
    // Class 0 holds the addresses that stay where they are.
    std::vector<Term> symbols = {Term()};
    std::unordered_map<uint32_t, size_t> index;
    Model moved;
    for (const Term atom : atoms) {
        if (atom->traits.is_address) {
            index.emplace(atom->id, symbols.size());
            symbols.push_back(atom);
        } else if (atom->op == Op::Symbol) {
            moved.assign(atom, value(atom));
        }
    }

    boost::disjoint_sets_with_storage<> classes(symbols.size());
    for (const Term atom : atoms) {
        if (atom->op != Op::Equals || !holds(atom))
            continue;
        std::vector<Term> equated;
        gather_addresses(atom->operands[0], equated);
        for (const Term address : equated)
            classes.union_set(index.at(address->id), equated.size() == 1 ? 0 : index.at(equated[0]->id));
    }

    for (size_t i = 1; i < symbols.size(); ++i) {
        const size_t leader = classes.find_set(i);
        Integer address = value(symbols[i]);
        if (leader != classes.find_set(size_t{0}))
            address += default_value(symbols[leader]) - value(symbols[leader]);
        moved.assign(symbols[i], symbols[i]->bounds.contains(address) ? address : value(symbols[i]));
    }
    return moved;
}

} // namespace gradus::smt
