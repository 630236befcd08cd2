#include "static/smt/back_translation.h"

#include "static/smt/flag.h"

#include <numeric>

namespace gradus::smt {
namespace {

class ExpressionReader {
public:
    ExpressionReader(Terms& terms, std::span<const Term> parameters)
        : terms_(terms), parameters_(parameters) {}

    Term operator()(const z3::expr& expression) {
        if (const auto known = read_.find(expression.id()); known != read_.end())
            return known->second;
        const Term term = read_anew(expression);
        return read_.emplace(expression.id(), term).first->second;
    }

private:
    Term read_anew(const z3::expr& expression) {
        if (const std::optional<Integer> value = value_of(expression))
            return expression.is_bool() ? terms_.truth(*value != 0) : terms_.number(*value);
        if (expression.is_var()) {
            const Term parameter = parameters_[Z3_get_index_value(expression.ctx(), expression)];
            return expression.is_bool() ? as_condition(parameter) : parameter;
        }
        if (!expression.is_app())
            throw Inexpressible();
        std::vector<Term> operands;
        operands.reserve(expression.num_args());
        for (unsigned i = 0; i < expression.num_args(); ++i)
            operands.push_back((*this)(expression.arg(i)));
        return combine(expression.decl().decl_kind(), operands);
    }

    Term combine(Z3_decl_kind kind, const std::vector<Term>& operands) {
        const auto fold = [&](auto operation) {
            return std::accumulate(operands.begin() + 1, operands.end(), operands[0], operation);
        };
        const auto divisor = [&] {
            if (!operands[1].constant() || *operands[1].constant() <= 0)
                throw Inexpressible();
            return *operands[1].constant();
        };
        switch (kind) {
        case Z3_OP_AND:
            return terms_.all_of(operands);
        case Z3_OP_OR:
            return terms_.any_of(operands);
        case Z3_OP_NOT:
            return !operands[0];
        case Z3_OP_IMPLIES:
            return implies(operands[0], operands[1]);
        case Z3_OP_XOR:
            return !equivalent(operands[0], operands[1]);
        case Z3_OP_ITE:
            return select(operands[0], operands[1], operands[2]);
        case Z3_OP_EQ:
            return operands[0]->is_boolean() ? equivalent(operands[0], operands[1])
                                             : equal(operands[0], operands[1]);
        case Z3_OP_LE:
            return operands[0] <= operands[1];
        case Z3_OP_GE:
            return operands[1] <= operands[0];
        case Z3_OP_LT:
            return operands[0] < operands[1];
        case Z3_OP_GT:
            return operands[1] < operands[0];
        case Z3_OP_ADD:
            return fold(std::plus());
        case Z3_OP_SUB:
            return fold(std::minus());
        case Z3_OP_MUL:
            return fold(std::multiplies());
        case Z3_OP_UMINUS:
            return -operands[0];
        case Z3_OP_IDIV:
            return floor_divide(operands[0], divisor());
        case Z3_OP_MOD:
            return modulo(operands[0], divisor());
        default:
            throw Inexpressible();
        }
    }

    Terms& terms_;
    std::span<const Term> parameters_;
    std::unordered_map<unsigned, Term> read_;
};

} // namespace

std::optional<Integer> value_of(const z3::expr& constant) {
    if (!constant.is_numeral())
        return constant.is_true() || constant.is_false() ? std::optional(Integer(constant.is_true() ? 1 : 0))
                                                         : std::nullopt;
    int64_t small = 0;
    return constant.is_numeral_i64(small) ? Integer(small)
                                          : Integer(Z3_get_numeral_string(constant.ctx(), constant));
}

Term term_of(const z3::expr& expression, Terms& terms, std::span<const Term> parameters) {
    return ExpressionReader(terms, parameters)(expression);
}

} // namespace gradus::smt
