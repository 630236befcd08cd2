// What `gradus verify` says of each function.
#pragma once

#include "driver/trust.h"
#include "ir/diagnostic.h"
#include "prob/evidence.h"

#include <map>

namespace gradus::driver {

struct Outcome {
    ir::Obligation obligation;
    ir::Status status;
    std::optional<prob::Evidence> evidence; ///< Of a `passert`.
    bool is_framing = false; ///< It says that a conjunct reads only what its clause owns, not that it holds.
};

struct Tally {
    size_t proved = 0, checked = 0, tested = 0, failed = 0;
    std::map<ir::ObligationKind, size_t> checked_by_kind;

    void add(const std::vector<Outcome>& outcomes);
};

/// A function or a predicate.
struct Entry {
    std::string name;
    bool is_predicate = false;
    const ir::SourceFile* unit_file = nullptr; ///< `location` may lie in a header of this file.
    ir::Location location;
    std::vector<Outcome> outcomes; ///< In source order.
    bool is_only_declared = false; ///< Its outcomes are those of its contract's framing.

    [[nodiscard]] Tally tally() const;
};

using Report = std::vector<Entry>;

/// An entry for each function that the user defines, and for anything else that has obligations. With
/// `only_function`, just that function and the predicates that fail, since those are errors too.
Report make_report(const ir::Module& module, const ir::Verdicts& verdicts,
                   const std::optional<std::string>& only_function);

Tally total(const Report& report);
std::vector<const ir::Obligation*> remaining_checks(const Report& report);

/// A line for each entry, and a total.
std::string to_table(const Report& report);

} // namespace gradus::driver
