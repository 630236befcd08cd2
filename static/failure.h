#pragma once

#include "static/context.h"

namespace gradus::verifier {

/// What a chunk must allow.
enum class Need {
    Read,
    Claim, ///< An `acc` where nothing moves: a loan will do, but no two may overlap.
    Write,
};

/// A value to show in a counterexample, with the expression that has it.
struct Sighting {
    const ir::Expression* expression;
    Term value;
    bool is_old;
};

/// Why something was not proved.
struct Failure {
    enum class Cause {
        Counterexample,
        Undecided,  ///< A budget ran out.
        Unmodelled, ///< It depends on something that the static pass does not model.
    };

    Cause cause;
    Path path;             ///< What was known then.
    Term violation;        ///< What could not be ruled out on that path.
    ModelPtr model;        ///< Of both, unless Undecided.
    std::string why;       ///< Of one that is not a Counterexample, if more is known than the cause.
    bool was_asked = true; ///< As in Finding.

    /// If something was not held: what, and its name in the program.
    std::optional<Resource> missing;
    Need need = Need::Read;
    std::string subject;
    bool is_read_in_formula = false;
    bool is_framing = false;   ///< The read is of something that its own clause does not own.
    bool is_undefined = false; ///< A formula divides by zero, or shifts out of range.

    std::vector<Sighting> sightings;

    /// The conjunct of a predicate's body at which a fold failed.
    struct Inner {
        const ir::Predicate* predicate;
        const ir::Conjunct* conjunct;
        std::vector<Sighting> sightings;
    };
    std::optional<Inner> inner;
    /// It is certain wherever it is reached, though no fact says so.
    bool is_certain = false;
};

using Outcome = std::optional<Failure>;

/// The failure to rule out `violation`, given what the prover found.
Failure failure_from(const Context& context, Term violation, const Finding& finding);

/// A failure for want of a model of something.
Failure unmodelled(Context& context, Term violation, std::string why);

} // namespace gradus::verifier
