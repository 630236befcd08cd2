#include "frontend/annotation/late_reads.h"

#include "frontend/annotation/clause.h"

#include <set>

namespace gradus::frontend::annotation {
namespace {

class LateReads {
public:
    using E = ir::Expression;
    using Variables = std::set<const ir::Variable*>;

    /// A range that applies a function or measures a string can be evaluated on entry, but may come out
    /// otherwise later.
    enum class Finds { Possible, Certain };

    /// `steady` keep the values that they had on entry.
    explicit LateReads(Finds finds, Variables steady = {}) : finds_(finds), steady_(std::move(steady)) {}

    /// The conjuncts that have one, with repeats.
    std::vector<unsigned> in(const ir::Formula& formula) {
        std::vector<unsigned> found;
        for_each_part(formula, [&](const ir::Part& part) {
            if (const auto* each = std::get_if<ir::Part::Each>(&part.node))
                note_range(each->bound, *each->low, *each->high);
            for_each_operand(part, [&](const ir::Expr& operand) {
                if (occur_in(*operand))
                    found.push_back(*part.conjunct);
            });
        });
        return found;
    }

    bool occur_in(const E& expression) {
        return contains(expression, [&](const E& inner) { return is_late_read(inner); });
    }

private:
    bool is_late_read(const E& expression) {
        if (const auto* quantifier = std::get_if<E::Quantifier>(&expression.node))
            note_range(quantifier->bound, *quantifier->low, *quantifier->high);
        return std::holds_alternative<E::Old>(expression.node) && reads_memory(expression) &&
               contains(expression, [&](const E& inner) { return late_.contains(variable_read_by(inner)); });
    }

    [[nodiscard]] bool is_known_on_entry(const E& expression) const {
        if (std::holds_alternative<E::Old>(expression.node))
            return true;
        if (std::holds_alternative<E::Read>(expression.node))
            return steady_.contains(variable_read_by(expression));
        const auto* apply = std::get_if<E::Apply>(&expression.node);
        const bool may_change = std::holds_alternative<E::StringLength>(expression.node) ||
                                (apply != nullptr && names_memory(apply->function->precondition.formula));
        bool is_known = finds_ == Finds::Certain || !may_change;
        for_each_operand(expression,
                         [&](const ir::Expr& operand) { is_known &= is_known_on_entry(*operand); });
        return is_known;
    }

    void note_range(const ir::Variable* bound, const E& low, const E& high) {
        (is_known_on_entry(low) && is_known_on_entry(high) ? steady_ : late_).insert(bound);
    }

    Finds finds_;
    Variables steady_, late_;
};

using Finds = LateReads::Finds;

ir::Diagnostic unkept(ir::Location location) {
    return problem(location, "'\\old' reads memory over a range that is not known on entry",
                   "name that memory in 'requires', or put the ends of the range in '\\old'");
}

void report(const ir::Clause& clause, const LateReads::Variables& steady, ir::Diagnostics& diagnostics) {
    const std::vector<unsigned> found = LateReads(Finds::Certain, steady).in(clause.formula);
    for (const unsigned conjunct : std::set(found.begin(), found.end()))
        diagnostics.push_back(unkept(clause.conjuncts[conjunct].location));
}

void report(const ir::Body& body, ir::Diagnostics& diagnostics) {
    LateReads::Variables steady(body.parameters.begin(), body.parameters.end());
    std::vector<const ir::Clause*> clauses;
    std::vector<const ir::Instruction*> assignments;
    for (const ir::Block& block : body.blocks) {
        for (const ir::Instruction& instruction : block.instructions) {
            for (const ir::Variable* variable : assigned_variables(instruction))
                steady.erase(variable);
            if (const ir::Clause* clause = clause_stated_by(instruction))
                clauses.push_back(clause);
            if (std::holds_alternative<ir::GhostAssign>(instruction.node))
                assignments.push_back(&instruction);
        }
    }
    for (const ir::Clause* clause : clauses)
        if (clause->leans_on_precondition)
            report(*clause, steady, diagnostics);
    for (const ir::Instruction* assignment : assignments)
        if (LateReads(Finds::Certain, steady).occur_in(*std::get<ir::GhostAssign>(assignment->node).value))
            diagnostics.push_back(unkept(assignment->location));
}

} // namespace

bool may_read_late(const ir::Formula& formula) {
    return !LateReads(Finds::Possible).in(formula).empty();
}

bool may_read_late(const ir::Expression& expression) {
    return LateReads(Finds::Possible).occur_in(expression);
}

void note_late_reads(ir::Contract& contract, ir::Diagnostics& diagnostics) {
    const LateReads::Variables steady(contract.parameters.begin(), contract.parameters.end());
    ir::Clause& postcondition = contract.postcondition;
    postcondition.leans_on_precondition =
        !LateReads(Finds::Possible, steady).in(postcondition.formula).empty();
    if (!names_memory(contract.precondition.formula))
        report(postcondition, steady, diagnostics);
}

void report_late_reads(const ir::Module& module, ir::Diagnostics& diagnostics) {
    for (const ir::Function& function : module.functions)
        if (function.body && !names_memory(function.contract.precondition.formula))
            report(*function.body, diagnostics);
}

} // namespace gradus::frontend::annotation
