// The proving half of consumption. A claimant takes resources out of a heap, and folds the instances that
// the heap does not hold. It reports nothing.
#pragma once

#include "static/evaluate.h"

namespace gradus::verifier {

/// What has been taken from a heap, and what is left.
struct Claims {
    Heap remaining;
    Heap taken;
    Heap readable; ///< The Bytes that were taken, under the terms that they were asked for by.
};

/// An evaluated part of a formula.
struct Demand {
    Term condition;                   ///< Of a Pure or a Choice.
    std::optional<Resource> resource; ///< Of a part that owns or borrows one thing.
    bool is_loan = false;
    Term is_defined;
    Outcome failure; ///< Of the evaluation itself.
    std::vector<Sighting> sightings;
};

/// Where the parts of a formula get their names from, and where their contents go.
struct ClaimedBody {
    const ir::Clause& clause;
    const Bindings& bindings;
    Heap* old_heap;
    Snapshot& snapshot;
    const ir::Predicate* predicate = nullptr; ///< If a failure is to name it.
    bool borrows = false;                     ///< Its loans take nothing.
};

class Claimant {
public:
    /// Formulas read from `heap`, of which the claims start as a copy.
    Claimant(Context& context, Heap& heap, Need need);

    Demand evaluate(const ir::Part& part, const ir::Clause& clause, const Bindings& bindings, Heap* old_heap,
                    Term guard);

    /// Takes the resource, and fills in its contents or its snapshot. A failure leaves the claims unchanged.
    [[nodiscard]] Outcome claim(Resource& resource, Term guard);
    /// Takes what the instance's body owns, whether or not the instance is held, and gives it a snapshot.
    [[nodiscard]] Outcome fold(Folded& instance, Term guard);
    /// Takes all that a `\forall` owns. In claim_each.cpp.
    [[nodiscard]] Outcome claim_each(const ClaimedBody& body, const ir::Part& part, Term guard);
    /// Takes the pieces of `claims.remaining` that are the resource, and fills it in.
    void take_pieces(Resource& resource, const Pieces& pieces, Term guard);

    /// The guards of the two arms of a choice. An arm that cannot be taken has the guard false.
    std::pair<Term, Term> arm_guards(const ir::Part& choice, Term condition, Term guard);

    Claims claims;
    Need need;
    /// What is folded is known to hold, so only what it owns has to be found. Its other parts are assumed.
    bool assumes_facts = false;

private:
    Scene scene_of(const Bindings& bindings, Heap* old_heap);
    Outcome claim_held(Resource& resource, Term guard);
    Outcome claim_instance(Folded& instance, Term guard);
    Outcome claim_by_cases(Folded& instance, Term condition, Term guard);
    Outcome claim_body(const ClaimedBody& body, const ir::Formula& formula, Term guard);
    Outcome claim_part(const ClaimedBody& body, const ir::Part& part, Term guard);
    Outcome meet(const ClaimedBody& body, const ir::Part& part, Demand& demand, Term guard);
    /// Fills the resource in, if it could be taken, and takes nothing.
    Outcome look_at(Resource& resource, Term guard);

    // claim_each.cpp
    struct Elements;
    struct Plan;
    Outcome claim_element(const Elements& elements, Term index, Term guard, Snapshot& snapshot);
    Outcome claim_elements(const Elements& elements, const Plan& plan, Plan& next);
    Outcome claim_in_bulk(const Elements& elements, const Plan& plan, Term index, Term is_claimed,
                          Snapshot& snapshot);
    Outcome claim_range(const Elements& elements);
    Claimant nested(Heap& heap) const;
    Outcome try_any_element(const Elements& elements);

    Context& context_;
    Heap& heap_;
    unsigned depth_ = 0;      ///< Folds in progress.
    unsigned idle_depth_ = 0; ///< Of those, the ones begun since something was last taken.
    unsigned folds_ = 0;      ///< Begun for the present claim.
};

/// Keeps what a part was given in the snapshot of its clause.
void record(Snapshot& snapshot, const ir::Part& part, const Resource& resource, Term guard);

/// Shows that an instance holds of what the heap may read.
[[nodiscard]] Outcome show_instance(Context& context, Heap& heap, const Folded& instance, Term guard);

} // namespace gradus::verifier
