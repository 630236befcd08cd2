// The reference interpreter: what a program means, with every obligation checked. It judges the
// instrumenter and the run time, so it shares no code with them.
#pragma once

#include "ir/program.h"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace gradus::interpreter {

struct Limits {
    /// Instructions, operators, and words of memory that are handled in bulk.
    uint64_t steps = 20'000'000;
    /// Of live objects. Each byte takes 7 of the host's.
    uint64_t bytes = 16 << 20;
    /// Of calls, predicates and spec functions together. A level takes about 2 KiB of the host's stack, and
    /// more under a deeply nested formula.
    unsigned call_depth = 2'000;
    size_t output = 1 << 20;
};

struct Run {
    enum class Ending {
        Exited,
        Aborted, ///< By `abort`, a failed C or C0 `assert`, or a trap.
        CheckFailed,
        OutOfResources,
        Unsupported, ///< It reached something that the interpreter cannot run.
    };
    Ending ending = Ending::Exited;
    int exit_status = 0; ///< If it exited: from 0 to 255.
    std::string output;  ///< Standard output, with what `abort` would leave unflushed.
    /// None for a failure that has no obligation, such as a public entry's `requires`.
    std::optional<ir::ObligationId> failed;
    /// As a checked program would print them.
    ir::ObligationKind failed_kind = ir::ObligationKind::Assert;
    ir::Location failed_at;
    std::string reason; ///< For people: why it did not exit.
    /// False if it used uninitialised memory, or depended on the values of addresses.
    bool is_repeatable = true;
    std::set<const ir::Function*> returned; ///< Functions of which a call passed and returned.
};

/// Runs `main`. `arguments` follow the program's name. Runs share nothing, so threads may call this at once.
Run run(const ir::Module& module, const std::vector<std::string>& arguments, const Limits& limits = {});

} // namespace gradus::interpreter
