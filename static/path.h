#pragma once

#include "static/smt/model.h"

#include <unordered_map>

namespace gradus::verifier {

using smt::Interval;
using smt::SharedMap;
using smt::Term;

/// Reserve facts that are not even built until a model breaks one.
struct Deferred {
    size_t count;
    std::function<Term(const smt::Model&)> first_broken; ///< Gives null if there is none.
};

/// Deferred facts that hold wherever the premise does.
struct Deferral {
    Term premise;
    const Deferred* facts = nullptr;
};

/// A link in a path condition. Paths that fork share the facts before the fork.
struct Fact {
    enum class Kind {
        /// Which way a branch went. Two paths of one function differ in a decision.
        Decision,
        Assumption,
        /// Seldom needed and costly to solve, so the solver hears of it only once a model breaks it.
        Reserve,
    };
    Kind kind;
    Term term;
    const Fact* previous;
    unsigned depth;      ///< How many facts there are, up to and with this one.
    size_t serial;       ///< In order of creation.
    bool is_approximate; ///< This fact or an earlier one rests on something that is not modelled.
    Deferral deferral;   ///< If it has one, `term` is just true.
    size_t deferred;     ///< How many facts are deferred, up to and with this one.
    /// The highest id of a term in this fact or an earlier one. UINT32_MAX if one rests on more than its term
    /// shows.
    uint32_t newest_term;

    /// The term, or a deferred fact, that the model does not meet. Null if there is none.
    [[nodiscard]] Term broken_by(const smt::Model& model) const;
};

/// What the paths of one function share.
struct FactArena {
    std::deque<Fact> facts;
    std::deque<Deferred> deferred;
    /// By a term's id, the last few sums of two that have it as a summand, and that some path has bounded.
    std::unordered_map<uint32_t, boost::container::small_vector<Term, 3>> relations;
};

inline unsigned depth_of(const Fact* fact) {
    return fact != nullptr ? fact->depth : 0;
}

/// The last fact that two chains share; null if there is none.
const Fact* common_ancestor(const Fact* a, const Fact* b);

/// What is known on the way to a place, and the intervals that follow from it without a solver.
class Path {
public:
    explicit Path(FactArena& arena) : arena_(&arena) {}

    void add(Fact::Kind kind, Term fact);
    void defer(Term premise, Deferred facts);
    /// Records something that follows from the facts, so that it is evident from now on.
    void note(Term consequence);

    [[nodiscard]] const Fact* last() const { return last_; }
    [[nodiscard]] size_t deferred_facts() const { return last_ != nullptr ? last_->deferred : 0; }
    [[nodiscard]] bool is_approximate() const { return last_ != nullptr && last_->is_approximate; }
    [[nodiscard]] bool is_evidently_infeasible() const { return is_infeasible_; }

    /// Of an integer.
    [[nodiscard]] Interval bounds(Term term) const;
    [[nodiscard]] bool is_evident(Term condition) const;
    /// Whether `conclusion` is evident once `premise` is taken as true.
    [[nodiscard]] bool is_evident(Term premise, Term conclusion) const;
    /// The condition, or the constant that it evidently is.
    [[nodiscard]] Term simplify(Term condition) const;

    /// Records bounds that hold of the term.
    void bound(Term term, const Interval& known);

    /// The facts that it has gained, without the reserve facts.
    [[nodiscard]] Term assumed_since(const Path& before, smt::Terms& terms) const;

    /// Widens this path to cover `other` too. Gives the condition that tells this one from the other.
    Term join(const Path& other, smt::Terms& terms);

private:
    [[nodiscard]] Interval recorded(Term term) const;
    [[nodiscard]] Interval integer_bounds(Term term, int& fuel) const;
    [[nodiscard]] std::optional<bool> truth(Term condition) const;
    [[nodiscard]] std::optional<bool> truth(Term condition, int& fuel, int depth) const;
    void learn(Term condition, bool value);
    void narrow_with_summands(Term core, const Interval& known);
    void narrow_summands(Term core, const Interval& known);
    void narrow_relatives(Term term, Term source);
    void narrow(Term core, const Interval& known);
    void append(Fact::Kind kind, Term fact, Deferral deferral = {});
    void append(const Deferral& deferral);

    FactArena* arena_;
    const Fact* last_ = nullptr;
    SharedMap<Interval> bounds_; ///< By term id: of Booleans, and of the cores of integers.
    bool is_infeasible_ = false;
};

} // namespace gradus::verifier
