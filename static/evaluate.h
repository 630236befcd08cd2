// Expressions to terms. One evaluator serves one instruction or one conjunct, and gathers what its
// evaluation needs: reads that no chunk covers, and the condition under which it is defined.
//
// The work is spread over evaluate.cpp (what code has too), evaluate_quantifiers.cpp, evaluate_strings.cpp
// and evaluate_functions.cpp.
#pragma once

#include "static/prove.h"
#include "static/search.h"

namespace gradus::verifier {

/// The values of a contract's or a predicate's parameters.
using Bindings = std::vector<std::pair<const ir::Variable*, Value>>;

/// An application of a function whose termination is being shown.
struct Recursion {
    Term guard, measure;
    Term value; ///< Null if it is not modelled.
};

/// Where a formula is evaluated.
struct Scene {
    const Bindings* bindings = nullptr; ///< Other names are the function's own variables.
    Heap* heap = nullptr;               ///< Reads unfold in it, and add to it what they had to assume.
    Heap* old_heap = nullptr;           ///< The same, for `\old`.
    const Heap* shortcut = nullptr;     ///< Bytes of `heap`, under the terms that the formula uses for them.
    bool shows_unfoldings = false;      ///< The instance of an `unfolding` must be shown, not assumed.
    bool is_hasty = false;              ///< A read that is not evidently covered is assumed without a search.
    /// The formula is taken to be true. So only its reads can fail, and not a division or a function.
    bool is_assumed = false;
    /// If set, it gathers the applications of functions of which nothing has been shown yet.
    std::vector<Recursion>* recursions = nullptr;
};

class Evaluator {
public:
    /// Without a scene it evaluates code, which reads no memory.
    explicit Evaluator(Context& context);
    Evaluator(Context& context, Scene scene, Term guard);

    Value value(const ir::Expression& expression);
    /// Of a modelled type.
    Term term(const ir::Expr& expression) { return value(*expression).term; }
    Term condition(const ir::Expression& expression);

    /// The bytes that a read or a write of memory touches.
    Bytes bytes(const ir::Place& place);
    /// Those of a string come with contents, since its length rests on them. They are `string_contents`, or
    /// without that what the heap has.
    Bytes bytes(const ir::Region& region, Contents string_contents = nullptr);
    /// Of a part of the body that `is_contiguous`, over the range.
    std::optional<Bytes> contiguous(const ir::Part::Each& each, const ir::Part& part, Term low, Term high);
    Right right(const ir::Part::Freeable& freeable);
    Folded instance(const ir::Instance& instance);
    /// How far into its variable a place that is not memory lies.
    Term offset(const ir::Place& place);

    /// An expression of a function, on the memory that its `requires` was given in `call`.
    Value inside(const Folded& call, const ir::Expression& expression);

    /// Under the guard, no division or shift has failed.
    [[nodiscard]] Term is_defined() const { return is_defined_; }
    /// The first read, or `unfolding`, that was not proved.
    [[nodiscard]] const Outcome& failure() const { return failure_; }
    [[nodiscard]] const std::vector<Sighting>& sightings() const { return sightings_; }

private:
    using E = ir::Expression;

    Value read(const ir::Place& place);
    Value read_memory(const ir::Place& place);
    Value decode_guarded(Contents bytes, const ir::Place& place);
    Pieces demand_readable(const Request& request, const std::function<std::string()>& subject);
    Piece assume_readable(const Request& request, bool is_approximate);
    Value variable(const ir::Variable& variable);
    std::vector<Term> arguments(const std::vector<ir::Expr>& expressions);
    Term location(const ir::Place& place);
    Value unary(const E::Unary& unary, const ir::Type& type);
    Value binary(const E::Binary& binary, const ir::Type& type);
    Term logical(const E::Binary& binary);
    Term pointer_arithmetic(const E::Binary& binary, Term left, Term right);
    Value convert(const ir::Expression& operand, const ir::Type& type);
    Value conditional(const E::Conditional& conditional);
    Value old(const ir::Expression& operand);
    Value unfolding(const E::Unfolding& unfolding);
    void absorb(const Evaluator& inner);
    Value give_up(const ir::Type& type, std::string why);
    void fail(Failure failure);

    // evaluate_quantifiers.cpp
    struct Trial;
    Term quantifier(const E::Quantifier& quantifier);
    Trial try_body(const E::Quantifier& quantifier, Term low, Term high, const Trial* earlier);

    // evaluate_strings.cpp
    struct Scan {
        Term length;
        Bytes bytes; ///< Those that measuring it reads.
        bool is_covered = false;
    };
    Term string_length(const E::StringLength& length);
    Scan scan_string(Term start, Term limit);
    Scan scan_contents(Term start, Contents contents, Term limit);

    // evaluate_functions.cpp
    Value application(const E::Apply& apply);
    Folded call(const E::Apply& apply);
    void demand_termination(const ir::SpecFunction& function, const Folded& call);

    /// Evaluates something that is reached only if `condition` holds.
    template <class Evaluate>
    auto under(Term condition, const Evaluate& evaluate) {
        const Term outer = std::exchange(guard_, guard_ && condition);
        auto result = evaluate();
        guard_ = outer;
        return result;
    }

    Context& context_;
    Scene scene_;
    Term guard_;
    Term is_defined_;
    bool is_old_ = false;
    Outcome failure_;
    std::vector<Sighting> sightings_;
};

/// Binds the parameters of an instance.
Bindings bindings_of(Context& context, const Folded& instance);

} // namespace gradus::verifier
