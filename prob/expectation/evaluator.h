// Expressions as values, in a state that maps variables to values.
#pragma once

#include "prob/expectation/list_arguments.h"
#include "prob/expectation/position.h"

#include <set>

namespace gradus::heyvl {

class Evaluator {
public:
    /// Gives variables values for as long as it lives.
    class Bindings {
    public:
        explicit Bindings(Evaluator& evaluator) : evaluator_(evaluator) {}
        Bindings(const Bindings&) = delete;
        ~Bindings();

        void bind(const Variable* variable, const Value& value);

    private:
        Evaluator& evaluator_;
        std::vector<std::pair<Value*, Value>> replaced_;
    };

    Evaluator(Terms& terms, Theory& theory)
        : terms_(terms), theory_(theory), lists_(terms, theory), list_arguments_(lists_, theory) {}

    /// One that nothing has bound is arbitrary.
    Value& value_of(const Variable* variable);
    Value evaluate(const Expression& expression, const Position& position = {});

    /// The infimum (for Side::Lower) or supremum of `body` over all values of the variables.
    Value quantify(Side side, const Variables& variables, const Position& position,
                   const std::function<Value(const Position&)>& body,
                   const std::vector<std::vector<Expr>>& triggers = {});

    /// Before anything else is evaluated.
    void assume(const std::vector<const Axiom*>& axioms);

    Lists& lists() { return lists_; }
    ListArguments& list_arguments() { return list_arguments_; }

private:
    /// An axiom that says what a @computable function gives on some constructors.
    struct Rewrite {
        const Expression* pattern;
        Expr result;
    };

    // evaluator.cpp
    Value operate(Op op, const Expression& expression, const Position& position);
    Term connect(Op op, const Expression& expression, const Position& position);
    Value divide(Op op, const Type& type, Term a, Term b);

    // functions.cpp
    Value apply(const Function& function, const std::vector<Value>& arguments);
    const logic::Symbol* symbol_of(const Function& function);
    Value unfold(const Function& function, const std::vector<Value>& arguments);
    [[nodiscard]] bool is_data(const Value& value) const;
    std::optional<Value> compute(const Function& function, const std::vector<Value>& arguments,
                                 Term application);
    std::optional<Value> rewrite(const Function& function, Term application);
    bool matches(const Expression& pattern, Term term, std::map<const Variable*, Term>& found);
    void add_rewrite(const Expr& formula);

    Terms& terms_;
    Theory& theory_;
    Lists lists_;
    ListArguments list_arguments_;
    std::unordered_map<const Variable*, Value> state_;
    size_t binder_count_ = 0, depth_ = 0;
    std::map<std::pair<Op, Type::Base>, const logic::Symbol*> divisions_by_zero_;

    std::map<const Function*, const logic::Symbol*> symbols_;
    std::multimap<const Function*, Rewrite> rewrites_;
    logic::TermMap<Value> applied_;
    logic::TermSet data_; ///< @computable functions of constants, and of such terms.
    std::set<const Function*> too_long_to_compute_;
    std::optional<size_t> steps_left_; ///< Of the computation in hand.
};

} // namespace gradus::heyvl
