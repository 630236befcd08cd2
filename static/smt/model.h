#pragma once

#include "static/smt/residue.h"
#include "static/smt/shared_map.h"

#include <memory>
#include <unordered_map>

namespace gradus::smt {

/// A value for every symbol and for every point of every function, and so for every term. One that was
/// given none has a default: an address of its own, far from all others, or else the value nearest 0.
///
/// A term that needs instances may have a value that is only a guess: its range is too long to run
/// through, or nothing has settled what a defined function gives.
class Model {
public:
    /// A model that takes these values on trust, of terms that are `is_claimable`.
    static Model claiming(std::vector<std::pair<Term, Integer>> values);
    /// The same unknowns, with every other term at its true value. Of the applications of defined
    /// functions, only those that are `settled` keep theirs.
    [[nodiscard]] Model without_claims(std::span<const Term> settled) const;

    /// Makes each element of an array that has no value like the nearest of these reads. What is said of all
    /// the elements, such as that they are sorted, then tends to hold.
    void extend_from(std::span<const Term> reads);

    /// Of a symbol or a point, before the first evaluation only.
    void assign(Term unknown, Integer value) { symbols_.set(unknown->id, std::move(value)); }
    /// A copy that claims nothing and has evaluated nothing yet.
    [[nodiscard]] Model symbols_only() const;

    /// A Boolean is 0 or 1.
    const Integer& value(Term term) const;
    [[nodiscard]] bool holds(Term condition) const { return value(condition) != 0; }
    /// It holds, and that is no guess.
    [[nodiscard]] bool meets(Term condition) const;
    /// Whether the body of a First is false at this value of its variable, and that is no guess.
    [[nodiscard]] bool passes_over(Term first, const Integer& position) const;

    /// Whether it trusts a product, or its like, to be other than its operands make it.
    [[nodiscard]] bool is_wrong_about_arithmetic(std::span<const Term> terms) const;

    /// The symbol itself, or the application with the values of its arguments in their place.
    [[nodiscard]] Term point_of(Term unknown) const;

    /// How many terms it has had to evaluate, as a measure of work.
    [[nodiscard]] size_t evaluations() const { return evaluations_; }

    /// A model like this one, in which addresses are far apart unless one of `atoms` equates them. It
    /// meets most demands of separation without the solver's help.
    [[nodiscard]] Model with_addresses_apart(std::span<const Term> atoms) const;

private:
    struct Evaluated {
        Integer value;
        bool is_guess = false;
    };
    struct Anchor {
        Term function;
        Integer offset;
        Residue residue; ///< Of the offsets of the same field in other elements.
        Integer value;
    };
    using Memo = std::unordered_map<uint32_t, Evaluated>;

    const Evaluated& evaluate(Term term) const;
    [[nodiscard]] Integer compute(Term term) const;
    [[nodiscard]] Integer compute_unknown(Term term) const;
    [[nodiscard]] const Integer* nearest_value(Term point) const;
    [[nodiscard]] bool compute_all(Term term) const;
    [[nodiscard]] Integer compute_first(Term term) const;
    [[nodiscard]] Evaluated evaluate_body(Term first, const Integer& position) const;
    void gather_addresses(Term term, std::vector<Term>& addresses) const;

    SharedMap<Integer> symbols_;
    /// Of all that is claimable, but symbols and the points of undefined functions.
    SharedMap<Integer> claims_;
    SharedMap<Integer> trusted_; ///< Those of the claims that it takes as they are.
    std::shared_ptr<const std::vector<Anchor>> anchors_;

    mutable Memo values_;
    /// Of the terms with a variable in them, while a body is evaluated.
    mutable Memo* open_values_ = nullptr;
    mutable std::vector<Integer> variables_;
    mutable bool has_guessed_ = false; ///< Since the innermost evaluation in progress began.
    mutable size_t evaluations_ = 0;
    mutable size_t positions_ = 0; ///< At which bodies have been evaluated.
};

/// Whether linear arithmetic may give it a value of its own.
bool is_claimable(Term term);

} // namespace gradus::smt
