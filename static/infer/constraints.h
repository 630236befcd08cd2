// The predicate constraints that runs over bodies put on the relations of a network.
#pragma once

#include "static/infer/abstraction.h"
#include "static/infer/spelling.h"
#include "static/infer/weaver.h"
#include "static/pcsp/problem.h"

namespace gradus::infer {

struct Constraint {
    Term formula;
    std::optional<RelationId> concluded; ///< Otherwise it is a goal.
    std::optional<ir::ObligationId> obligation;
    bool is_of_memory = false; ///< The obligation is that something is held.
    Term goal;
    ir::Note otherwise; ///< Of any other goal.
};

class Constraints : public Interpretation {
public:
    explicit Constraints(const Network& network);

    void begin(const Activation& activation, verifier::Context& context) override;
    Term holds(RelationId relation, std::span<const Term> arguments) override;
    void establish(const verifier::Path& path, Term application, RelationId relation) override;
    void demand(const verifier::Path& path, Term goal, const ir::Note& otherwise) override;
    void leave_unproved(ir::ObligationId obligation, const verifier::Failure& failure) override;

    /// Its clauses are `all`, in order.
    [[nodiscard]] pcsp::Problem problem();
    /// The applications of unknowns in a formula.
    [[nodiscard]] std::vector<std::pair<RelationId, Term>> applications_in(Term formula) const;
    /// Of a formula over the parameters of a relation's unknown. Null if it has no spelling.
    [[nodiscard]] Expr spelled(RelationId relation, Term formula) const;
    /// The same formula at these arguments, which may belong to another Terms.
    [[nodiscard]] Term at(RelationId relation, Term formula, std::span<const Term> arguments,
                          smt::Terms& target) const;

    smt::Terms terms;
    std::vector<pcsp::Unknown> unknowns; ///< By RelationId.
    std::vector<Constraint> all;

private:
    void add(const verifier::Path& path, Term goal, Constraint constraint);

    void hint_at_rates(const verifier::Path& path, RelationId head);
    [[nodiscard]] bool is_stepped_elsewhere(Term value, RelationId head) const;

    const Network& network_;
    pcsp::UnknownIndex relation_of_{unknowns};
    const Activation* activation_ = nullptr;
    size_t first_of_activation_ = 0;
    verifier::Context* context_ = nullptr;
    std::optional<smt::Rewriter> abstraction_;
    /// In this run, as the verifier has them. Those of a Head are: on entry, at the head, and on each way
    /// back.
    std::map<RelationId, std::vector<std::vector<Term>>> arguments_;
};

} // namespace gradus::infer
