// Values and instances of a closed program. Each field has a version, which a write to it in any record
// raises. A term names the versions that it depends on, so what is known of one stays true.
#pragma once

#include "static/closed/survey.h"

namespace gradus::verifier::closed {

using Term = unsigned;

struct TermNode {
    enum class Kind {
        Constant,
        Initial, ///< The value of a variable at the start; with no variable, the function's result.
        Fresh,
        Read,     ///< Of a field, at the version `number`. That of a null pointer is 0.
        Binary,   ///< With the operator `number`. It has a type if it wraps around.
        Convert,  ///< To a type.
        Instance, ///< At the latest version of any field that it reads.
    };
    Kind kind;
    std::variant<std::monostate, const ir::Variable*, std::string_view, const ir::Type*, const ir::Predicate*>
        subject;
    int64_t number = 0;
    std::vector<Term> operands;

    auto operator<=>(const TermNode&) const = default;
};

/// `first == second`, or its negation.
struct Literal {
    Term first, second;
    bool is_equal;

    Literal operator!() const { return {first, second, !is_equal}; }
};

/// All are 0 at the start.
class Versions {
public:
    void raise(std::string_view field) { of_field_[field] = ++latest_; }
    [[nodiscard]] int64_t of(std::string_view field) const;
    [[nodiscard]] int64_t of(const Fields& fields) const;

private:
    std::map<std::string_view, int64_t> of_field_;
    int64_t latest_ = 0;
};

/// A variable that is missing has its Initial value.
using Values = std::map<const ir::Variable*, Term>;

/// A predicate that is true, and names nothing, where its cursor is the stop. Anywhere else it names the same
/// fields of the cursor, and goes on along the same links.
struct Traversal {
    size_t cursor;
    std::optional<size_t> stop; ///< With none, it is null.
    Fields links;
};

/// Of a predicate, with all that it reaches.
struct Traits {
    Fields read, named;
    bool is_deep = false; ///< One of them is recursive.
    std::optional<Traversal> traversal;
};

class Terms {
public:
    explicit Terms(const ir::Module& module);

    const TermNode& operator[](Term term) const { return *nodes_[term].first; }
    /// One that would be very large is fresh instead.
    Term make(TermNode node);
    Term fresh() { return make({TermNode::Kind::Fresh, {}, static_cast<int64_t>(nodes_.size())}); }
    Term initial(const ir::Variable* variable) { return make({TermNode::Kind::Initial, variable}); }
    Term zero() { return make({TermNode::Kind::Constant}); }
    Term read(std::string_view field, Term record, const Versions& versions);
    /// Of integers that do not wrap around, or a comparison.
    Term binary(ir::BinaryOp op, Term left, Term right);

    Term value(const ir::Expression& expression, const Values& values, const Versions& versions);
    Term instance(const ir::Instance& instance, const Values& values, const Versions& versions);
    /// That the term is not 0.
    Literal truth(Term term);

    [[nodiscard]] const ir::Predicate& predicate_of(Term instance) const;
    [[nodiscard]] const Traits& traits_of(Term instance) const { return traits(predicate_of(instance)); }
    [[nodiscard]] const Traits& traits(const ir::Predicate& predicate) const {
        return traits_.at(&predicate);
    }
    [[nodiscard]] Values parameters_of(Term instance) const;

    using Replacer = std::function<std::optional<Term>(Term)>;
    /// The term with the parts that `replace` gives, and with the versions `to` for the versions `from`.
    /// There is none if it has another version, or a variable or a fresh part that is not replaced.
    std::optional<Term> translate(Term term, const Replacer& replace, const Versions& from,
                                  const Versions& to);

private:
    std::optional<Traversal> traversal_of(const ir::Predicate& predicate);
    std::optional<Fields> links_in(const ir::Formula& step, const ir::Predicate& predicate,
                                   const Traversal& traversal);

    std::map<TermNode, Term> numbers_;
    std::vector<std::pair<const TermNode*, size_t>> nodes_; ///< With their sizes as trees.
    std::map<const ir::Predicate*, Traits> traits_;
};

} // namespace gradus::verifier::closed
