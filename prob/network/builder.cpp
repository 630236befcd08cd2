#include "prob/network/builder.h"

#include "prob/network/range.h"
#include "runtime/include/gradus/random.h"

namespace gradus::prob {
namespace {

/// It says only how a constant operand is to be read.
Kind operand_kind(const Node& node, unsigned position) {
    if (node.op == Op::Select && position > 0 && is_float(node.kind))
        return Kind::F64;
    const bool is_probability = node.op == Op::Draw && node.law() == ir::Law::Bernoulli;
    return takes_floats(node.op) || is_probability ? Kind::F64 : Kind::I64;
}

} // namespace

Builder::Builder() : nodes_(undefined.node + 1, Node{.range = whole_range(Kind::F64)}) {}

Value Builder::apply(Op op, Kind kind, Value a, Value b, Value c) {
    if (a.is_known() && b.is_known() && c.is_known())
        return {compute(op, kind, a.word, b.word, c.word)};
    if (a == undefined || (b == undefined && op != Op::Select))
        return undefined;
    if (const std::optional<Value> simpler = simplify(op, kind, a, b, c))
        return *simpler;
    return add({.op = op, .kind = kind, .arity = static_cast<uint8_t>(arity_of(op))}, {a, b, c});
}

Value Builder::apply(const ir::MathFunction& function, Value a, Value b) {
    if (a.is_known() && b.is_known())
        return {compute(function, a.word, b.word)};
    const Kind kind = result_kind(function);
    if (function.name.starts_with("fabs"))
        return apply(Op::Abs, kind, a);
    return add({.op = Op::Math,
                .kind = kind,
                .arity = static_cast<uint8_t>(function.arity),
                .detail = reinterpret_cast<Word>(&function)},
               {a, b});
}

Value Builder::copy(const Node& model, const std::array<Value, 3>& operands) {
    const auto& [a, b, c] = operands;
    if (model.op < Op::Math)
        return apply(model.op, model.kind, a, b, c);
    if (model.op == Op::Math)
        return apply(model.function(), a, b);
    return model.op == Op::Constant ? Value{model.detail} : add(model, operands);
}

Value Builder::draw(ir::Law law, uint64_t number, Value a, Value b) {
    using enum ir::Law;
    return add({.op = Op::Draw,
                .kind = law >= Uniform      ? Kind::F64
                        : law == UniformInt ? Kind::I32
                                            : Kind::Bool,
                .arity = static_cast<uint8_t>(law == UniformInt ? 2 : law == Bernoulli),
                .law_number = static_cast<uint8_t>(law),
                .detail = number},
               {a, b});
}

Value Builder::quantile(size_t cuts) {
    return add({.op = Op::Quantile, .kind = Kind::F64, .detail = cuts}, {});
}

Range Builder::range(Value value, Kind kind) const {
    return value.is_known() ? range_of({.op = Op::Constant, .kind = kind, .detail = value.word}, {})
                            : nodes_[value.node].range;
}

Value Builder::value_of(NodeId id) const {
    return nodes_[id].op == Op::Constant ? Value{nodes_[id].detail} : Value{0, id};
}

Network Builder::network(const std::array<Value, root_count>& roots) {
    std::array<NodeId, root_count> ids = {};
    for (size_t root = 0; root < root_count; ++root)
        ids[root] = node_of(roots[root], Kind::I64);
    return slice(nodes_, ids);
}

bool Builder::is_truth_value(Value value) const {
    return value.is_known()
               ? value.word <= 1
               : !is_float(nodes_[value.node].result_kind()) && fits(nodes_[value.node].range, Kind::Bool);
}

/// Each rule keeps every bit of the result.
std::optional<Value> Builder::simplify(Op op, Kind kind, Value a, Value b, Value c) {
    const auto is_finite = [&](Value value) { return range(value, Kind::F64).is_finite(); };
    const auto only_if = [](bool applies, Value result) {
        return applies ? std::optional(result) : std::nullopt;
    };
    switch (op) {
    case Op::Add:
        return a == no ? b : only_if(b == no, a);
    case Op::Subtract:
        return a == b ? no : only_if(b == no, a);
    case Op::FloatSubtract:
        return only_if(a == b && is_finite(a), known(0));
    case Op::FloatMultiply:
        return a == known(1) ? b : only_if(b == known(1), a);
    case Op::Wrap:
        return only_if(fits(range(a, kind), kind), a);
    case Op::Equal:
    case Op::LessEqual:
    case Op::Less:
        return only_if(a == b, op == Op::Less ? no : yes);
    case Op::FloatEqual:
    case Op::FloatLessEqual:
    case Op::FloatLess:
        return only_if(a == b && is_finite(a), op == Op::FloatLess ? no : yes);
    case Op::Select:
        return is_float(kind) && !a.is_known() && b != c ? std::nullopt : simplify_select(a, b, c);
    case Op::Not:
        if (nodes_[a.node].op != Op::Not)
            return std::nullopt;
        a = value_of(nodes_[a.node].operands[0]);
        return only_if(is_truth_value(a), a);
    case Op::And:
    case Op::Or:
        return is_truth_value(a) && is_truth_value(b) ? simplify_logic(op, a, b) : std::nullopt;
    default:
        return std::nullopt;
    }
}

std::optional<Value> Builder::simplify_logic(Op op, Value a, Value b) {
    const Value decisive = op == Op::And ? no : yes;
    const auto negates = [&](Value x, Value y) {
        return nodes_[x.node].op == Op::Not && nodes_[x.node].operands[0] == y.node;
    };
    if (a == decisive || b == decisive || negates(a, b) || negates(b, a))
        return decisive;
    if (a.is_known() || b.is_known() || a == b)
        return a.is_known() ? b : a;
    return std::nullopt;
}

std::optional<Value> Builder::simplify_select(Value condition, Value a, Value b) {
    if (condition.is_known() || a == b)
        return condition == no ? b : a;
    if (!is_truth_value(condition) || !is_truth_value(a) || !is_truth_value(b))
        return std::nullopt;
    if (b.is_known())
        return b == no ? both(condition, a) : either(negation(condition), a);
    if (a.is_known())
        return a == no ? both(negation(condition), b) : either(condition, b);
    return std::nullopt;
}

Value Builder::add(Node node, const std::array<Value, 3>& operands) {
    std::array<Range, 3> ranges = {};
    for (unsigned i = 0; i < node.arity; ++i)
        ranges[i] = range(operands[i], operand_kind(node, i));
    node.range = range_of(node, ranges);
    const bool is_settled =
        !is_float(node.result_kind()) && node.range.low == node.range.high && fits(node.range, Kind::I64);
    if (is_settled)
        return {static_cast<Word>(static_cast<int64_t>(node.range.low))};
    for (unsigned i = 0; i < node.arity; ++i)
        node.operands[i] = node_of(operands[i], operand_kind(node, i));
    return {0, intern(node)};
}

NodeId Builder::node_of(Value value, Kind kind) {
    if (!value.is_known())
        return value.node;
    return intern({.op = Op::Constant, .kind = kind, .detail = value.word, .range = range(value, kind)});
}

NodeId Builder::intern(const Node& node) {
    const auto& [a, b, c] = node.operands;
    const Word hash = gr_mix((node.op == Op::Math ? 0 : node.detail) + static_cast<Word>(node.op) +
                             (Word{a} << 8) + (Word{b} << 26) + (Word{c} << 44));
    NodeId& id = recent_[hash % recent_.size()];
    const Node& old = nodes_[id];
    if (old.op != node.op || old.kind != node.kind || old.operands != node.operands ||
        old.detail != node.detail || old.law_number != node.law_number) {
        id = nodes_.size();
        nodes_.push_back(node);
    }
    return id;
}

} // namespace gradus::prob
