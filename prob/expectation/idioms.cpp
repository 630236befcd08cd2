#include "prob/expectation/idioms.h"

#include "ir/overloaded.h"

#include <map>

namespace gradus::heyvl {
namespace {

Block combined(Op op, Expr operand, std::string role) {
    const Location location = operand->location;
    return {{Statement::Combine{op, expectation(std::move(operand)), std::move(role)}, location}};
}

class Rewriter {
public:
    explicit Rewriter(const std::function<Block(Statement)>& replace) : replace_(replace) {}

    Block operator()(const Block& block) {
        Block result;
        for (Statement statement : block) {
            match(statement.node, [&](auto& node) {
                if constexpr (requires { node.first; }) {
                    node.first = shared(node.first);
                    node.second = shared(node.second);
                }
            });
            result = std::move(result) + replace_(std::move(statement));
        }
        return result;
    }

private:
    SharedBlock shared(const SharedBlock& block) {
        SharedBlock& result = done_[block.get()];
        if (!result)
            result = share((*this)(*block));
        return result;
    }

    const std::function<Block(Statement)>& replace_;
    std::map<const Block*, SharedBlock> done_;
};

} // namespace

Op worse_for(Side side) {
    return side == Side::Lower ? Op::Min : Op::Max;
}

void resolve_against(Side side, Statement& statement) {
    if (auto* choice = std::get_if<Statement::Choice>(&statement.node))
        choice->combine = worse_for(side);
    if (auto* havocked = std::get_if<Statement::Havoc>(&statement.node))
        havocked->side = side;
}

Block operator+(Block first, const Block& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Expr expectation(Expr number) {
    return widen(std::move(number), Type::EUReal);
}

Expr embedded(Expr condition) {
    return operation(Op::Embed, {std::move(condition)});
}

Expr negation(Expr condition) {
    return operation(Op::Not, {std::move(condition)});
}

Expr conjunction(Expr a, Expr b) {
    return operation(Op::Min, {std::move(a), std::move(b)});
}

Expr is_at_most(Expr a, Expr b) {
    return operation(Op::AtMost, {expectation(std::move(a)), expectation(std::move(b))});
}

Expr is_less(Expr a, Expr b) {
    return operation(Op::Less, {expectation(std::move(a)), expectation(std::move(b))});
}

Expr is_finite(Expr a) {
    return is_less(std::move(a), operation(Op::Infinity));
}

Block assign(const Variable* target, Expr value) {
    return {{Statement::Assign{target, std::move(value)}}};
}

Block havoc(Side side, Variables targets) {
    return {{Statement::Havoc{side, std::move(targets)}}};
}

Block assertion(Side side, Expr bound, std::string role) {
    return combined(worse_for(side), std::move(bound), std::move(role));
}

Block assumption(Side side, Expr bound, std::string role) {
    return combined(side == Side::Lower ? Op::Implies : Op::CoImplies, std::move(bound), std::move(role));
}

Block comparison(Side side, Expr bound, std::string role) {
    return combined(side == Side::Lower ? Op::Compare : Op::CoCompare, std::move(bound), std::move(role));
}

Block suppose(Side side, Expr condition) {
    return assumption(side, embedded(side == Side::Lower ? std::move(condition) : negation(condition)), "");
}

Block constant(Side side, Expr value, std::string role) {
    return assertion(side, std::move(value), std::move(role)) + suppose(side, operation(Op::False));
}

Block when(Expr guard, Block body) {
    return {{Statement::If{std::move(guard), share(std::move(body)), share({})}}};
}

Block both(Side side, Block first, Block second) {
    return {{Statement::Choice{worse_for(side), share(std::move(first)), share(std::move(second))}}};
}

Block as_one(Block block) {
    return when(operation(Op::True), std::move(block));
}

Block rewritten(const Block& block, const std::function<Block(Statement)>& replace) {
    return Rewriter(replace)(block);
}

} // namespace gradus::heyvl
