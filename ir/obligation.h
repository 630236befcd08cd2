#pragma once

#include "ir/formula.h"

#include <set>
#include <string_view>

namespace gradus::ir {

/// Ranges of these are compared, so the order matters.
enum class ObligationKind {
    Ownership,
    Free,
    Index,
    Division,
    Overflow,
    Shift,
    Unreachable,
    Requires,
    Ensures,
    Invariant,
    Assert,
    Fold,
    Unfold,
    Decreases,
    Predicate,
    Ghost,
    MayEnsure,
    Passert,
    Expectation,
};

/// Whether it comes from an annotation, and not from an operation of C.
constexpr bool is_of_annotation(ObligationKind kind) {
    return kind >= ObligationKind::Requires;
}

/// The others are about all runs together, so no single run can check them.
constexpr bool may_have_check(ObligationKind kind) {
    return kind < ObligationKind::MayEnsure;
}

constexpr bool is_about_chance(ObligationKind kind) {
    return kind == ObligationKind::Passert || kind == ObligationKind::Expectation;
}

/// The name that reports and failed checks use.
std::string_view to_string(ObligationKind kind);

/// Lowering makes each obligation once. Nothing after it adds one.
struct Obligation {
    ObligationKind kind = ObligationKind::Assert;
    /// Where it is reported: the call for `requires`, the statement for `fold`, the conjunct for any other
    /// clause, and otherwise the operation.
    Location location;
    std::string function; ///< The function, or the predicate, that it stands in.
    std::string text;     ///< The source of the conjunct, the lvalue or the operation, on one line.
    /// A second place: the conjunct for `requires` and `fold`, the return for `ensures`, the loop for an
    /// invariant. `related_text` is the note to show there, such as "on returning here".
    Location related;
    std::string related_text;
};

enum class Status {
    Checked,
    Proved,
    Failed,
    Tested, ///< Of a probabilistic claim: accepted on samples.
};

std::string_view to_string(Status status);

struct Verdict {
    Status status = Status::Checked;
    /// Of a conjunct that owns nothing and stays checked: all its reads are proved, so its check needs no
    /// record of ownership.
    bool reads_proved = false;
};

struct Function;

/// All that the static pass may tell the instrumenter. With nothing proved, it gives the dynamic build.
struct Verdicts {
    std::vector<Verdict> of_obligation; ///< Indexed by ObligationId.
    /// Functions with a precise contract whose `ensures` is proved to hand back all that they hold.
    std::set<const Function*> leak_free;
};

} // namespace gradus::ir
