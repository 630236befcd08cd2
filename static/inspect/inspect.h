// Tells a person what the verifier had in hand at one place, by running over the body again as it did.
// Nothing here bears on a verdict.
#pragma once

#include "static/inspect/conjuncts.h"
#include "static/verify.h"

#include <span>

namespace gradus::inspect {

/// What is held and known, as conjuncts in the names that are in scope.
struct Situation {
    ir::Location location;
    bool is_unreachable = false;
    Texts owned;       ///< No two of them overlap.
    Texts overlapping; ///< Owned too, but it may overlap any of those, or itself.
    Texts readable;    ///< Borrowed, lent to a loop, or known only from a check of a read.
    Texts known;       ///< The most telling first.
    Texts returnable;  ///< At a return: what is owned, as `ensures` would name it.
};

/// A conjunct that may help to prove an obligation. Only a trial can tell.
struct Want {
    std::string text;
    bool owns = false;
    std::string as_loan; ///< If a loan may do.
};

/// Of an obligation that was not proved.
struct Account {
    std::vector<ir::Note> reasons; ///< The first says what may go wrong.
    std::vector<Want> on_entry, in_loop;
    std::vector<ir::BlockId> loops; ///< The heads of those around it, innermost first.
    bool is_write = false;
};

struct Inspection {
    std::map<ir::ObligationId, Account> accounts;
    std::optional<Situation> situation;
};

/// A module that has been verified.
struct Verified {
    const ir::Module& module;
    const verifier::Result& result;
    bool is_strict;
};

/// The situation is that of the first of the obligations that fails in the run, or else that at `place`.
Inspection inspect(const Verified& verified, const ir::Function& function,
                   std::span<const ir::ObligationId> obligations, const ir::Location& place);

/// Where it has to hold, which for an `ensures` is at a `return`.
const ir::Location& scene_of(const ir::Obligation& obligation);

/// Null unless the module has a body of that name which is verified.
const ir::Function* find_body(const ir::Module& module, std::string_view name);

/// The first and the last line of a function that has a body.
std::pair<unsigned, unsigned> lines_of(const ir::Function& function);

} // namespace gradus::inspect
