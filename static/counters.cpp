#include "static/counters.h"

#include "ir/constant.h"
#include "ir/queries.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace gradus::verifier {
namespace {

/// Temporaries and operators to look through, from an assignment or a test to a variable.
constexpr int step_depth_limit = 8;

/// The value of a variable, plus a constant.
struct Shifted {
    const ir::Variable* base;
    Integer amount;
    bool is_checked = false;
    bool is_certain = true; ///< Otherwise the amount may be 0 instead.
};

bool can_count(const ir::Variable& variable) {
    return variable.storage == ir::Storage::Register && !variable.is_temporary &&
           !variable.type->is_volatile &&
           (variable.type->kind == ir::Type::Kind::Integer ||
            (variable.type->is_pointer() && variable.type->stride() > 0));
}

class StepFinder {
public:
    StepFinder(const ir::Body& body, const ControlFlow& flow, const ControlFlow::Cycle& cycle)
        : body_(body), flow_(flow), cycle_(cycle), inside_(cycle.blocks.begin(), cycle.blocks.end()) {}

    Stepping find() && {
        const std::unordered_set<ir::BlockId> spine(cycle_.spine.begin(), cycle_.spine.end());
        for (const ir::BlockId block : cycle_.blocks)
            for (const ir::Instruction& instruction : body_.blocks[block].instructions)
                for (const ir::Variable* variable : assigned_variables(instruction))
                    note_assignment(*variable, instruction, spine.contains(block), is_nested(block));
        for (const ir::BlockId block : cycle_.spine) {
            const auto* branch = std::get_if<ir::Branch>(&body_.blocks[block].terminator.node);
            if (branch != nullptr && !is_nested(block) &&
                inside_.contains(branch->if_true) != inside_.contains(branch->if_false))
                note_test(block, branch->condition, inside_.contains(branch->if_true));
        }
        for (size_t index = 0; index < found_.counters.size(); ++index)
            if (const auto source = index_of_.find(sources_[index]);
                source != index_of_.end() && found_.counters[source->second].direction != 0)
                found_.copies.push_back({found_.counters[index].variable, found_.counters[source->second]});
        std::erase_if(found_.counters, [](const Counter& counter) { return counter.direction == 0; });
        return std::move(found_);
    }

private:
    [[nodiscard]] bool is_nested(ir::BlockId block) const {
        return flow_.innermost_head(block) != cycle_.spine.front();
    }

    [[nodiscard]] std::optional<Shifted> shifted(ir::BinaryOp op, const ir::Expr& left, const ir::Expr& right,
                                                 int depth) const {
        using enum ir::BinaryOp;
        if (op == Add && constant_value(unconverted(left)) != nullptr && depth > 0)
            return shifted(op, right, left, depth - 1);
        const Integer* constant = constant_value(unconverted(right));
        const auto* binary = std::get_if<ir::Expression::Binary>(&unconverted(right)->node);
        const bool is_truth = binary != nullptr && is_comparison(binary->op);
        const bool moves_pointer = op == PointerAdd || op == PointerSubtract;
        if ((constant == nullptr && !is_truth) || (op != Add && op != Subtract && !moves_pointer))
            return std::nullopt;
        std::optional<Shifted> result = shifted(left, depth);
        if (result) {
            result->amount += (is_truth ? 1 : *constant) * (moves_pointer ? left->type->stride() : 1) *
                              (op == Add || op == PointerAdd ? 1 : -1);
            result->is_certain &= !is_truth;
        }
        return result;
    }

    [[nodiscard]] std::optional<Shifted> shifted(const ir::Expr& expression, int depth) const {
        const ir::Expression& bare = *unconverted(expression);
        if (depth == 0)
            return std::nullopt;
        if (const auto* binary = std::get_if<ir::Expression::Binary>(&bare.node))
            return shifted(binary->op, binary->left, binary->right, depth - 1);
        const ir::Variable* variable = variable_in(bare);
        if (variable == nullptr)
            return std::nullopt;
        const auto definition = temporaries_.find(variable);
        return definition != temporaries_.end() ? shifted(*definition->second, depth - 1) : Shifted{variable};
    }

    /// The value that the instruction assigns.
    [[nodiscard]] std::optional<Shifted> shifted(const ir::Instruction& instruction, int depth) const {
        if (const auto* assign = std::get_if<ir::Assign>(&instruction.node))
            return shifted(assign->value, depth);
        const auto* arithmetic = std::get_if<ir::Arithmetic>(&instruction.node);
        if (arithmetic == nullptr)
            return std::nullopt;
        std::optional<Shifted> result = shifted(arithmetic->op, arithmetic->left, arithmetic->right, depth);
        if (result)
            result->is_checked = arithmetic->result->type->bits == result->base->type->bits;
        return result;
    }

    /// A variable that is set in any other way than by steps in one direction is left with no direction.
    void note_assignment(const ir::Variable& variable, const ir::Instruction& instruction, bool is_on_spine,
                         bool is_repeated) {
        if (variable.is_temporary)
            temporaries_[&variable] = &instruction;
        if (!can_count(variable))
            return;
        const std::optional<Shifted> step = shifted(instruction, step_depth_limit);
        const int direction = step && step->base == &variable ? step->amount.sign() : 0;
        const auto [entry, is_first] = index_of_.try_emplace(&variable, found_.counters.size());
        const ir::Variable* source =
            step && step->base != &variable && step->amount == 0 ? step->base : nullptr;
        if (is_first) {
            found_.counters.push_back({&variable, direction, Integer(0)});
            sources_.push_back(source);
        } else if (sources_[entry->second] != source) {
            sources_[entry->second] = nullptr;
        }
        Counter& counter = found_.counters[entry->second];
        if (direction != counter.direction)
            counter.direction = 0;
        counter.is_checked &= direction != 0 && step->is_checked;
        counter.is_regular &= counter.direction != 0 && step->is_certain && is_on_spine && !is_repeated;
        if (counter.direction == 0 || is_repeated)
            counter.pace.reset();
        else if (counter.pace)
            *counter.pace += abs(step->amount);
    }

    void note_test(ir::BlockId block, const ir::Expr& condition, bool stays_if) {
        using enum ir::BinaryOp;
        const auto* unary = std::get_if<ir::Expression::Unary>(&condition->node);
        const auto* binary = std::get_if<ir::Expression::Binary>(&condition->node);
        if (unary != nullptr && unary->op == ir::UnaryOp::Not) {
            note_test(block, unary->operand, !stays_if);
        } else if (binary != nullptr && binary->op == (stays_if ? And : Or)) {
            note_test(block, binary->left, stays_if);
            note_test(block, binary->right, stays_if);
        } else if (binary == nullptr || !is_comparison(binary->op)) {
            if (stays_if)
                add_test({block, condition.get(), NotEqual, nullptr, condition});
        } else if (binary->op == Equal || binary->op == NotEqual) {
            if (stays_if == (binary->op == NotEqual))
                add_test({block, condition.get(), NotEqual, binary->left, binary->right});
        } else {
            const bool is_strict = (binary->op == Less || binary->op == Greater) == stays_if;
            const bool ascends = (binary->op == Less || binary->op == LessEqual) == stays_if;
            add_test({block, condition.get(), is_strict ? Less : LessEqual,
                      ascends ? binary->left : binary->right, ascends ? binary->right : binary->left});
        }
    }

    void add_test(LoopTest test) {
        bool reads_counter = false;
        bool reads_regular_counter = false;
        for (const auto& [side, direction] : {std::pair(test.low, 1), std::pair(test.high, -1)}) {
            const std::optional<Shifted> value = side ? shifted(side, step_depth_limit) : std::nullopt;
            const auto entry = value ? index_of_.find(value->base) : index_of_.end();
            if (entry == index_of_.end())
                continue;
            Counter& counter = found_.counters[entry->second];
            counter.is_tested = true;
            reads_regular_counter |= counter.is_regular;
            // However it is set, as in a binary search, it probably moves towards the other side.
            if (counter.direction == 0 && test.op != ir::BinaryOp::NotEqual) {
                counter.direction = direction;
                counter.is_checked = false;
            }
            reads_counter |= counter.direction != 0;
        }
        if (reads_counter)
            (reads_regular_counter ? found_.tests : found_.irregular_tests).push_back(std::move(test));
    }

    const ir::Body& body_;
    const ControlFlow& flow_;
    const ControlFlow::Cycle& cycle_;
    const std::unordered_set<ir::BlockId> inside_;
    /// Where each was last set.
    std::unordered_map<const ir::Variable*, const ir::Instruction*> temporaries_;
    std::unordered_map<const ir::Variable*, size_t> index_of_; ///< Among the counters.
    std::vector<const ir::Variable*> sources_; ///< For each counter, what it is always set to, or null.
    Stepping found_;
};

} // namespace

Stepping stepping_of(const ir::Body& body, const ControlFlow& flow, const ControlFlow::Cycle& cycle) {
    return StepFinder(body, flow, cycle).find();
}

} // namespace gradus::verifier
