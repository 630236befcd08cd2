#include "static/smt/model.h"

#include "static/smt/quantifier.h"

#include <boost/pending/disjoint_sets.hpp>

#include <algorithm>
#include <bit>

namespace gradus::smt {
namespace {

/// A First is run through up to this many values, or only the first few of a longer range.
constexpr unsigned range_limit = 4096;
constexpr unsigned glance_limit = 16;
/// In all, for one model.
constexpr size_t position_limit = 20'000;

Integer default_value(Term symbol) {
    const Interval& bounds = symbol->bounds;
    Integer wanted = symbol->traits.is_address ? (Integer(symbol->id) + 256) << 24 : Integer(0);
    return bounds.contains(wanted) ? wanted : bounds.at_least(wanted) ? *bounds.low : *bounds.high;
}

bool is_non_linear(Term term) {
    return term->op == Op::Product || term->op == Op::BitAnd || term->op == Op::BitOr ||
           term->op == Op::BitXor || term->op == Op::Quotient || term->op == Op::Remainder;
}

} // namespace

bool is_claimable(Term term) {
    return term->is_unknown() || term->op == Op::First || is_non_linear(term);
}

bool Model::is_wrong_about_arithmetic(std::span<const Term> terms) const {
    return std::ranges::any_of(
        terms, [&](Term term) { return is_non_linear(term) && value(term) != compute(term); });
}

Model Model::claiming(std::vector<std::pair<Term, Integer>> values) {
    // The arguments of an application are older than it, so they have their values first.
    std::ranges::sort(values, {}, [](const auto& each) { return each.first->id; });
    Model model;
    for (auto& [term, value] : values) {
        const Term point = model.point_of(term);
        if (term->is_unknown() && !term->traits.is_defined) {
            model.assign(point, std::move(value));
        } else {
            model.claims_.set(point->id, std::move(value));
            model.trusted_ = model.claims_;
        }
    }
    model.values_.clear();
    return model;
}

Model Model::without_claims(std::span<const Term> settled) const {
    Model model = symbols_only();
    model.claims_ = claims_;
    for (const Term application : settled)
        model.trusted_.set(point_of(application)->id, value(application));
    return model;
}

Model Model::symbols_only() const {
    Model copy;
    copy.symbols_ = symbols_;
    copy.anchors_ = anchors_;
    return copy;
}

void Model::extend_from(std::span<const Term> reads) {
    std::vector<Anchor> anchors;
    for (const Term read : reads) {
        if (read->op != Op::Apply || read->operands.size() != 2 || read->traits.is_address)
            continue;
        const Residue residue = residue_of(read->operands[1]);
        anchors.push_back({read->operands[0], value(read->operands[1]),
                           residue.modulus != 0 ? residue : Residue{1, 0}, value(read)});
    }
    anchors_ = std::make_shared<const std::vector<Anchor>>(std::move(anchors));
    values_.clear();
}

const Integer* Model::nearest_value(Term point) const {
    if (!anchors_ || point->op != Op::Apply)
        return nullptr;
    const Integer& offset = point->operands[1]->constant;
    const Anchor* nearest = nullptr;
    for (const Anchor& anchor : *anchors_)
        if (anchor.function == point->operands[0] && anchor.residue.may_lie_within(offset, offset) &&
            (nearest == nullptr || abs(anchor.offset - offset) < abs(nearest->offset - offset)))
            nearest = &anchor;
    return nearest != nullptr ? &nearest->value : nullptr;
}

Term Model::point_of(Term unknown) const {
    if (unknown->op != Op::Apply || is_point(unknown))
        return unknown;
    boost::container::small_vector<Term, 3> arguments;
    for (const Term argument : ground_operands(unknown))
        arguments.push_back(unknown->terms->number(value(argument)));
    return smt::apply(unknown->operands[0], {arguments.data(), arguments.size()});
}

const Model::Evaluated& Model::evaluate(Term term) const {
    Memo& memo = term->is_ground() ? values_ : *open_values_;
    if (const auto known = memo.find(term->id); known != memo.end())
        return known->second;
    ++evaluations_;
    const bool had_guessed = std::exchange(has_guessed_, false);
    const Integer* trusted = term->is_unknown() ? nullptr : trusted_.find(term->id);
    Evaluated result{trusted != nullptr ? *trusted : compute(term)};
    result.is_guess = std::exchange(has_guessed_, had_guessed);
    return memo.emplace(term->id, std::move(result)).first->second;
}

const Integer& Model::value(Term term) const {
    if (const Integer* constant = term.constant())
        return *constant;
    const Evaluated& result = evaluate(term);
    has_guessed_ |= result.is_guess;
    return result.value;
}

bool Model::meets(Term condition) const {
    const Evaluated& result = evaluate(condition);
    return result.value != 0 && !result.is_guess;
}

bool Model::passes_over(Term first, const Integer& position) const {
    const Evaluated body = evaluate_body(first, position);
    return body.value == 0 && !body.is_guess;
}

Model::Evaluated Model::evaluate_body(Term first, const Integer& position) const {
    ++positions_;
    variables_.resize(variable_limit);
    Integer& variable = variables_[first->constant.convert_to<size_t>()];
    Integer outer_position = std::exchange(variable, position);
    Memo here;
    Memo* const outer = std::exchange(open_values_, &here);
    Evaluated result = evaluate(first->operands[2]);
    open_values_ = outer;
    variable = std::move(outer_position);
    return result;
}

Integer Model::compute_first(Term term) const {
    const Integer low = value(term->operands[0]);
    Integer end = std::max(low, value(term->operands[1]));
    const Integer* claim = claims_.find(term->id);
    const bool is_short = (claim != nullptr ? *claim : end) - low <= range_limit;
    const Integer last_tried = low + (is_short ? range_limit : glance_limit);
    for (Integer position = low; position < end; ++position) {
        if (position > last_tried || positions_ > position_limit) {
            has_guessed_ = true;
            break;
        }
        const Evaluated body = evaluate_body(term, position);
        has_guessed_ |= body.is_guess;
        if (body.value != 0)
            return position;
        if (body.is_guess)
            break;
    }
    return end;
}

Integer Model::compute_unknown(Term term) const {
    if (term->op == Op::Symbol && !term->is_ground())
        return variables_[std::countr_zero(term->variables)];
    const Term point = point_of(term);
    if (const Integer* known = (term->traits.is_defined ? trusted_ : symbols_).find(point->id))
        return *known;
    has_guessed_ |= term->traits.is_defined;
    const Integer* nearest = nearest_value(point);
    return nearest != nullptr ? *nearest : default_value(point);
}

/// One conjunct that is surely false settles it, whatever is guessed of the others.
bool Model::compute_all(Term term) const {
    bool is_true = true;
    bool is_guess = false;
    for (const Term conjunct : term->operands) {
        const Evaluated& each = evaluate(conjunct);
        if (each.value == 0 && !each.is_guess)
            return false;
        is_true &= each.value != 0;
        is_guess |= each.is_guess;
    }
    has_guessed_ |= is_guess;
    return is_true;
}

Integer Model::compute(Term term) const {
    const auto operand = [&](size_t i) -> const Integer& { return value(term->operands[i]); };
    switch (term->op) {
    case Op::Symbol:
    case Op::Apply:
        return compute_unknown(term);
    case Op::First:
        return compute_first(term);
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
        return modulo(operand(0), term->constant);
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
        return compute_all(term) ? 1 : 0;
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
    std::vector<std::pair<Term, Integer>> moved;
    for (const Term atom : atoms) {
        if (atom->traits.is_address) {
            index.emplace(atom->id, symbols.size());
            symbols.push_back(atom);
        } else if (is_claimable(atom)) {
            moved.emplace_back(atom, value(atom));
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
        moved.emplace_back(symbols[i], symbols[i]->bounds.contains(address) ? address : value(symbols[i]));
    }
    return claiming(std::move(moved));
}

} // namespace gradus::smt
