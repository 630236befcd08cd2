#include "pbt/inputs/store.h"

#include <algorithm>
#include <unordered_map>

namespace gradus::pbt::inputs {
namespace {

/// Bounds that creep, as those of `x < y && y < x` do, nearly always end in a contradiction.
constexpr size_t revisions_for_each_node = 16, least_revisions = 2'000;

Number saturated(Number value) {
    return std::clamp(value, -unbounded, unbounded);
}

Number times(Number a, Number b) {
    if (a == 0 || b == 0)
        return 0;
    if (magnitude(a) > unbounded / magnitude(b))
        return (a < 0) == (b < 0) ? unbounded : -unbounded;
    return a * b;
}

Number modulo(Number a, Number b) {
    return (a % b + b) % b;
}

Interval operator+(const Interval& a, const Interval& b) {
    return {a.low == -unbounded || b.low == -unbounded ? -unbounded : saturated(a.low + b.low),
            a.high == unbounded || b.high == unbounded ? unbounded : saturated(a.high + b.high)};
}

Interval operator-(const Interval& a, const Interval& b) {
    return a + Interval{-b.high, -b.low};
}

bool are_disjoint(const Interval& a, const Interval& b) {
    return a.high < b.low || b.high < a.low;
}

bool is_point(const Interval& a) {
    return a.low == a.high;
}

Number compute(Op op, Number a, Number b, Number c) {
    switch (op) {
    case Op::Add:
        return saturated(a + b);
    case Op::Subtract:
        return saturated(a - b);
    case Op::Multiply:
        return times(a, b);
    case Op::Divide:
        return b == 0 ? 0 : a / b;
    case Op::Remainder:
        return b == 0 ? 0 : a % b;
    case Op::BitAnd:
        return a & b;
    case Op::BitOr:
        return saturated(a | b);
    case Op::BitXor:
        return saturated(a ^ b);
    case Op::ShiftLeft:
        return b < 0 ? 0 : times(a, Number{1} << std::min<Number>(b, 111));
    case Op::ShiftRight:
        return b < 0 ? 0 : a >> std::min<Number>(b, 111);
    case Op::Least:
        return std::min(a, b);
    case Op::Greatest:
        return std::max(a, b);
    case Op::Equal:
        return a == b;
    case Op::AtMost:
        return a <= b;
    case Op::Choose:
        return a != 0 ? b : c;
    default:
        return b + modulo(a - b, c - b + 1);
    }
}

/// For an operation that only rises or only falls with each operand.
Interval corners(Op op, const Interval& a, const Interval& b) {
    const auto [low, high] = std::minmax({compute(op, a.low, b.low, 0), compute(op, a.low, b.high, 0),
                                          compute(op, a.high, b.low, 0), compute(op, a.high, b.high, 0)});
    return {low, high};
}

Interval bitwise_bounds(Op op, const Interval& a, const Interval& b) {
    if (op == Op::BitAnd && (a.low >= 0 || b.low >= 0))
        return {0, std::min(a.low >= 0 ? a.high : unbounded, b.low >= 0 ? b.high : unbounded)};
    return a.low >= 0 && b.low >= 0 ? Interval{0, (a + b).high} : Interval();
}

Interval bounds(Op op, const Interval& a, const Interval& b, const Interval& c) {
    if (is_point(a) && is_point(b) && is_point(c)) {
        const Number value = compute(op, a.low, b.low, c.low);
        return {value, value};
    }
    const Number size = std::max(-a.low, a.high);
    switch (op) {
    case Op::Add:
        return a + b;
    case Op::Subtract:
        return a - b;
    case Op::Divide:
        return b.contains(0) || size == unbounded ? Interval{-size, size} : corners(op, a, b);
    case Op::Remainder: {
        const Number most = std::min(size, std::max<Number>(std::max(-b.low, b.high) - 1, 0));
        return {a.low < 0 ? -most : 0, a.high > 0 ? most : 0};
    }
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor:
        return bitwise_bounds(op, a, b);
    case Op::ShiftLeft:
    case Op::ShiftRight:
        return b.low < 0 || size == unbounded ? Interval() : corners(op, a, b);
    case Op::Equal:
        return {0, are_disjoint(a, b) ? 0 : 1};
    case Op::Choose:
        return a.low == 1 ? b : a.high == 0 ? c : Interval{std::min(b.low, c.low), std::max(b.high, c.high)};
    case Op::Wrap:
        return Interval{b.low, c.low}.contains(a) ? a : Interval{b.low, c.low};
    default:
        return corners(op, a, b);
    }
}

} // namespace

Number floor_quotient(Number a, Number b) {
    if (magnitude(a) == unbounded)
        return b < 0 ? -a : a;
    return a / b - static_cast<Number>(a % b != 0 && (a < 0) != (b < 0));
}

Number ceiling_quotient(Number a, Number b) {
    return -floor_quotient(-a, b);
}

Term Term::plus(Number more) const {
    return {saturated(offset + more), node};
}

Term Store::unknown(Unknown unknown, Interval range) {
    unknown.node = static_cast<int>(nodes_.size());
    nodes_.push_back({.op = Op::Unknown, .range = range, .unknown = unknowns.size()});
    unknowns.push_back(unknown);
    return {0, unknown.node};
}

Interval Store::range(Term term) const {
    const Interval offset = {term.offset, term.offset};
    return term.node < 0 ? offset : nodes_[term.node].range + offset;
}

std::optional<Number> Store::value(Term term) const {
    const Interval known = range(term);
    return is_point(known) ? std::optional(known.low) : std::nullopt;
}

Term Store::settled(Term term) const {
    const std::optional<Number> known = value(term);
    return known ? Term(*known) : term;
}

const Store::Node* Store::node_with(Op op, Term term) const {
    return term.node >= 0 && term.offset == 0 && nodes_[term.node].op == op ? &nodes_[term.node] : nullptr;
}

Term Store::wrapped(Term number, const Slot& slot) {
    const auto [low, high] = slot.range();
    return apply(Op::Wrap, number, low, high);
}

Term Store::truth(Term number) {
    return Interval{0, 1}.contains(range(number)) ? number : negation(apply(Op::Equal, number, {}));
}

Term Store::negation(Term truth) {
    if (const Node* order = node_with(Op::AtMost, settled(truth)))
        return apply(Op::AtMost, order->operands[1].plus(1), order->operands[0]);
    return apply(Op::Subtract, {1}, truth);
}

/// Intervals know nothing of how terms relate, so the common relations are found here.
std::optional<Term> Store::simplified(Op op, Term a, Term b, Term c) {
    const bool is_constant = b.node < 0;
    switch (op) {
    case Op::Add:
        return is_constant ? std::optional(a.plus(b.offset)) : std::nullopt;
    case Op::Subtract:
        if (a.node == b.node)
            return Term(saturated(a.offset - b.offset));
        return is_constant ? std::optional(a.plus(-b.offset)) : std::nullopt;
    case Op::Multiply:
        return b == Term(1) ? std::optional(a) : std::nullopt;
    case Op::Divide:
        if (const Node* product = node_with(Op::Multiply, a); product != nullptr && product->operands[1] == b)
            return product->operands[0];
        return b == Term(1) ? std::optional(a) : std::nullopt;
    case Op::BitAnd:
        if (is_constant && b.offset > 0 && (b.offset & (b.offset + 1)) == 0 && range(a).low >= 0)
            return apply(Op::Remainder, a, b.plus(1));
        return std::nullopt;
    case Op::Equal:
    case Op::AtMost:
        return a.node == b.node ? std::optional(Term(compute(op, a.offset, b.offset, 0))) : std::nullopt;
    case Op::Wrap:
        return Interval{b.offset, c.offset}.contains(range(a)) ? std::optional(a) : std::nullopt;
    case Op::Choose: {
        if (a.node < 0)
            return a.offset != 0 ? b : c;
        const Node* order = node_with(Op::AtMost, a);
        const auto is_order_of = [&](Term less, Term more) {
            const Term left = settled(order->operands[0]), right = settled(order->operands[1]);
            const Number slack = (left.offset - less.offset) - (right.offset - more.offset);
            return left.node == less.node && right.node == more.node && (slack == 0 || slack == 1);
        };
        if (order != nullptr && (is_order_of(b, c) || is_order_of(c, b)))
            return apply(is_order_of(b, c) ? Op::Least : Op::Greatest, b, c);
        return std::nullopt;
    }
    default:
        return std::nullopt;
    }
}

Term Store::apply(Op op, Term a, Term b, Term c) {
    ++effort;
    a = settled(a);
    b = settled(b);
    c = settled(c);
    if (a.node < 0 && (op == Op::Add || op == Op::Multiply || op == Op::BitAnd))
        std::swap(a, b);
    if (const Interval known = bounds(op, range(a), range(b), range(c)); is_point(known))
        return known.low;
    if (const std::optional<Term> simpler = simplified(op, a, b, c))
        return *simpler;
    return intern(op, {a, b, c});
}

Term Store::intern(Op op, const std::array<Term, 3>& operands) {
    const int newest = std::ranges::max(operands, {}, &Term::node).node;
    for (const int user : nodes_[newest].users)
        if (nodes_[user].op == op && nodes_[user].operands == operands)
            return {0, user};
    const int index = static_cast<int>(nodes_.size());
    Interval known = bounds(op, range(operands[0]), range(operands[1]), range(operands[2]));
    if (op == Op::Multiply && operands[0] == operands[1])
        known.low = std::max<Number>(known.low, 0);
    nodes_.push_back({op, operands, known});
    for (const Term& operand : operands)
        if (operand.node >= 0)
            nodes_[operand.node].users.push_back(index);
    return {0, index};
}

bool Store::tighten(Term term, Interval range) {
    if (term.node < 0)
        return range.contains(term.offset);
    Node& node = nodes_[term.node];
    range = range - Interval{term.offset, term.offset};
    range = {std::max(range.low, node.range.low), std::min(range.high, node.range.high)};
    if (range.low > range.high || range == node.range)
        return range.low <= range.high;
    trail_.emplace_back(term.node, std::exchange(node.range, range));
    const auto wake = [&](int index) {
        if (!std::exchange(nodes_[index].is_pending, true))
            pending_.push_back(index);
    };
    wake(term.node);
    std::ranges::for_each(node.users, wake);
    return true;
}

bool Store::narrow(Term term, Interval range) {
    bool is_possible = tighten(term, range);
    const size_t limit = least_revisions + revisions_for_each_node * nodes_.size();
    for (size_t next = 0; next < pending_.size(); ++next) {
        nodes_[pending_[next]].is_pending = false;
        is_possible = is_possible && next < limit && revise(pending_[next]);
    }
    effort += pending_.size();
    pending_.clear();
    return is_possible;
}

bool Store::revise_product(Term factor, Interval other, Interval product) {
    if (other.contains(0))
        return product.contains(0) || exclude(factor, {0, 0});
    Interval quotients = {unbounded, -unbounded};
    for (const Number dividend : {product.low, product.high}) {
        for (const Number divisor : {other.low, other.high}) {
            quotients.low = std::min(quotients.low, ceiling_quotient(dividend, divisor));
            quotients.high = std::max(quotients.high, floor_quotient(dividend, divisor));
        }
    }
    return tighten(factor, quotients);
}

bool Store::revise_remainder(Term dividend, Number divisor, Number rest) {
    if (rest != 0 && !tighten(dividend, rest > 0 ? Interval{.low = rest} : Interval{.high = rest}))
        return false;
    const auto [low, high] = range(dividend);
    return tighten(dividend, {low == -unbounded ? low : low + modulo(rest - low, divisor),
                              high == unbounded ? high : high - modulo(high - rest, divisor)});
}

bool Store::exclude(Term term, Interval other) {
    const auto [low, high] = range(term);
    return !is_point(other) || tighten(term, {low + (low == other.low), high - (high == other.low)});
}

bool Store::revise(int index) {
    const Op op = nodes_[index].op;
    if (op == Op::Unknown)
        return true;
    const auto [x, y, w] = nodes_[index].operands;
    const Interval a = range(x), b = range(y), c = range(w);
    if (!tighten({0, index}, bounds(op, a, b, c)))
        return false;
    const Interval result = nodes_[index].range;
    switch (op) {
    case Op::Add:
        return tighten(x, result - b) && tighten(y, result - a);
    case Op::Subtract:
        return tighten(x, result + b) && tighten(y, a - result);
    case Op::Multiply:
        return revise_product(x, b, result) && revise_product(y, a, result);
    case Op::Divide:
        return !is_point(b) || b.low <= 0 ||
               tighten(x, corners(Op::Multiply, result, b) +
                              Interval{result.low > 0 ? 0 : 1 - b.low, result.high < 0 ? 0 : b.low - 1});
    case Op::Remainder:
        return !is_point(b) || b.low == 0 || !is_point(result) ||
               revise_remainder(x, magnitude(b.low), result.low);
    case Op::Least:
        return tighten(x, {result.low, b.low > result.high ? result.high : unbounded}) &&
               tighten(y, {result.low, a.low > result.high ? result.high : unbounded});
    case Op::Greatest:
        return tighten(x, {b.high < result.low ? result.low : -unbounded, result.high}) &&
               tighten(y, {a.high < result.low ? result.low : -unbounded, result.high});
    case Op::Equal:
        return result.low == 1 ? tighten(x, b) && tighten(y, a)
                               : result.high == 1 || (exclude(x, b) && exclude(y, a));
    case Op::AtMost:
        if (result.low == 1)
            return tighten(x, {.high = b.high}) && tighten(y, {.low = a.low});
        return result.high == 1 ||
               (tighten(x.plus(-1), {.low = b.low}) && tighten(y.plus(1), {.high = a.high}));
    case Op::Choose:
        if (is_point(a))
            return tighten(a.low != 0 ? y : w, result);
        return tighten(x, {are_disjoint(c, result) ? 1 : 0, are_disjoint(b, result) ? 0 : 1});
    case Op::Wrap:
        return !Interval{b.low, c.low}.contains(a) || tighten(x, result);
    default:
        return true;
    }
}

Number Store::estimate(Term term, const std::function<Number(size_t)>& choose) const {
    std::unordered_map<int, Number> seen;
    const auto visit = [&](const auto& self, Term each) -> Number {
        if (const std::optional<Number> known = value(each))
            return *known;
        const Node& node = nodes_[each.node];
        if (!seen.contains(each.node)) {
            std::array<Number, 3> operands = {};
            std::ranges::transform(node.operands, operands.begin(),
                                   [&](Term part) { return self(self, part); });
            seen[each.node] = node.range.nearest(
                node.op == Op::Unknown ? choose(node.unknown)
                                       : compute(node.op, operands[0], operands[1], operands[2]));
        }
        return saturated(seen[each.node] + each.offset);
    };
    return visit(visit, term);
}

std::optional<size_t> Store::first_open(Term term) const {
    while (!value(term)) {
        const Node& node = nodes_[term.node];
        if (node.op == Op::Unknown)
            return node.unknown;
        const auto* open = std::ranges::find_if(node.operands, [&](Term each) { return !value(each); });
        if (open == node.operands.end())
            break;
        term = *open;
    }
    return std::nullopt;
}

std::optional<size_t> Store::open_unknown(Term term) const {
    const Node* node = node_with(Op::Unknown, settled(term));
    return node != nullptr ? std::optional(node->unknown) : std::nullopt;
}

void Store::undo(const Mark& mark) {
    for (; trail_.size() > mark.trail; trail_.pop_back())
        nodes_[trail_.back().first].range = trail_.back().second;
    for (; nodes_.size() > mark.nodes; nodes_.pop_back())
        for (const Term& operand : nodes_.back().operands)
            if (operand.node >= 0)
                nodes_[operand.node].users.pop_back();
    unknowns.resize(mark.unknowns);
}

} // namespace gradus::pbt::inputs
