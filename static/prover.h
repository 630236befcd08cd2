// Answers questions about paths, by the cheapest means that can: intervals, an earlier model, a
// small change to one, linear arithmetic, and last the exact theory. The last two are in prover_solve.cpp.
#pragma once

#include "static/path.h"
#include "static/refinement.h"
#include "static/smt/solver.h"

namespace gradus::verifier {

using smt::Answer;
using ModelPtr = std::shared_ptr<const smt::Model>;

struct [[nodiscard]] Finding {
    Answer answer = Answer::Unknown;
    /// If Satisfiable, it meets the path and the condition by their true meaning. If Unknown, there may be
    /// one that meets them as far as the solver was told.
    ModelPtr model;
    bool was_glance = false; ///< It is Unknown only for that.
    bool was_asked = true;   ///< If not, it is Unknown since the solver that might know is switched off.

    [[nodiscard]] bool is_possible() const { return answer == Answer::Satisfiable; }
    [[nodiscard]] bool is_impossible() const { return answer == Answer::Unsatisfiable; }
};

/// What rides on an answer. Each level has a budget of its own in a function, so that many small
/// questions do not starve those that decide between an error and a proof.
enum class Stakes {
    Check, ///< Whether a run-time check stays.
    Error,
};

enum class Depth {
    /// The solver gets no lemma about a quantifier or a function. For a question that only guides a search.
    Glance,
    Full,
};

class Prover {
public:
    Prover();
    ~Prover();

    /// Can `condition` hold at the end of `path`?
    Finding find(const Path& path, Term condition, Stakes stakes, Depth depth = Depth::Full);

    /// From then on, only what intervals or an earlier model can settle gets an answer.
    [[nodiscard]] bool has_spent_budget(Stakes stakes) const;

    /// Adds a reserve fact that holds on every path.
    void add_axiom(Term axiom) { axioms_.push_back(axiom); }

    /// While this is false, only what is evident on the path gets an answer, and no model is looked for.
    bool uses_solver = true;
    /// While this is false, the exact theory is not tried where only a check is at stake.
    bool is_thorough = true;
    Definitions* definitions = nullptr; ///< Set before any term applies a defined function.

private:
    struct Witness;
    struct Question;

    /// Solvers that follow one path at a time. Each is made when first needed.
    struct Session {
        std::unique_ptr<smt::Solver> linear, exact;
        std::vector<const Fact*> scopes; ///< The last fact asserted in each scope of `linear`.
    };

    ModelPtr recall(const Path& path, Term condition);
    ModelPtr adapt(const Path& path, Term condition, Stakes stakes);
    ModelPtr remember(smt::Model model, const Path& path);
    Finding solve(const Path& path, Term condition, Stakes stakes, Depth depth);
    Finding solve_exactly(Session& session, Question& question);
    std::optional<Finding> pursue(smt::Solver& solver, Question& question);
    bool admit(const smt::Solver& solver, smt::Model& found, Question& question);
    ModelPtr confirm(const smt::Model& claimed, Question& question);
    void move_solver_to(Session& session, const Path& path);
    [[nodiscard]] std::vector<Term> reserves_broken_by(const smt::Model& model, const Path& path) const;
    Answer check(smt::Solver& solver, const Question& question);
    void spend(Stakes stakes, uint64_t units) { spent_.at(static_cast<size_t>(stakes)) += units; }

    std::vector<Term> axioms_;
    std::vector<Witness> witnesses_; ///< The most recently useful first.

    /// The second serves what is asked while a definition is unfolded for a question of the first.
    std::array<Session, 2> sessions_;
    size_t open_questions_ = 0;
    /// A linear query has run out of its budget. What made it hard is likely to be on the later paths too.
    bool has_given_up_ = false;
    std::unordered_set<uint32_t> called_up_; ///< Reserve facts that a model has broken, by term id.
    std::array<uint64_t, 2> spent_ = {};     ///< By Stakes.
};

} // namespace gradus::verifier
