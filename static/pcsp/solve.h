// The solver of predicate constraints. It runs on the calling thread.
#pragma once

#include "static/pcsp/problem.h"
#include "static/smt/solver.h"

#include <chrono>

namespace gradus::pcsp {

enum class Engine {
    Synthesis,
    Spacer,          ///< Z3's, for Horn clauses.
    SpacerWithFacts, ///< The same, once it has been told the `inductive_facts`.
};

/// How synthesis finds the solutions of its Boolean problems.
enum class Enumeration { Decimation, Plain };

struct Options {
    Engine engine = Engine::Synthesis;
    Enumeration enumeration = Enumeration::Decimation;
    unsigned candidates = 2; ///< Tried in each round.
    /// Whether synthesis has the help of abstract interpretation, on Horn clauses.
    bool analyses = true;
    uint64_t seed = 1;
    /// It gives up after this much work. A million units take roughly half a second.
    uint64_t work = 300'000;
    /// Without one, the result depends on no clock. It is looked at between queries.
    std::optional<std::chrono::steady_clock::time_point> deadline;
    /// For each unknown, or for none: what `inductive_facts` or other solutions have shown of it. Synthesis
    /// builds on them instead of seeking them again. A solution has those that it needs among its conjuncts.
    Facts known;
    /// The solution of an unknown that is not recursive may apply other unknowns, without a cycle, and have
    /// symbols besides its parameters. It then holds where some values of those make it true.
    bool may_quantify = false;
};

struct Result {
    smt::Answer answer = smt::Answer::Unknown;
    Solution solution;                ///< If Satisfiable. Validated against the clauses.
    std::vector<Instance> refutation; ///< If Unsatisfiable. Validated to contradict each other.
    uint64_t work = 0;
};

[[nodiscard]] Result solve(const Problem& problem, const Options& options);

/// The strongest conjunctions that it can find of affine equalities, congruences, octagons, bounds on how
/// fast one parameter grows with another, the clauses' own atoms and the hints. Goals only lend their atoms.
/// If the work runs out, there are fewer facts or none.
///
/// Together they satisfy each clause that concludes an unknown. None follows from the others, and the
/// simplest come first. What nothing can reach has the one fact `false`.
[[nodiscard]] Facts inductive_facts(const Problem& problem, const Options& options);

} // namespace gradus::pcsp
