// Settles the `passert`s of a program. docs/passert.md has the method.
#pragma once

#include "ir/diagnostic.h"
#include "prob/evidence.h"
#include "prob/program.h"

namespace gradus::prob {

struct Settings {
    std::vector<std::string> arguments; ///< Of `main`, with the program's name.
    uint64_t seed = 1;
    unsigned jobs = 1;
    std::optional<uint64_t> most_runs;   ///< For each claim, in the place of the usual budgets.
    std::optional<std::string> function; ///< Only its claims are settled.
    bool wants_graphs = false;
    bool wants_surveys = false; ///< For each finding that has evidence.
    /// A compiler flag with which floats may be computed otherwise than in a network.
    std::optional<std::string> loose_float_flag;
    bool links_foreign_code = false;
    /// Builds the modules as they then are, with every check and the sampler's library, and gives the
    /// executable's path. It is called at most once, and may throw CannotSample.
    std::function<std::string()> build;
};

struct Finding {
    ir::Obligation obligation;
    ir::Status status = ir::Status::Failed;
    std::optional<Evidence> evidence;
};

struct Result {
    std::vector<Finding> findings;
    ir::Diagnostics diagnostics; ///< At least one for each finding, and an error for each that has failed.
    std::string graphviz;        ///< Each network as it was extracted, and as it was simplified.
};

/// It may change the modules.
Result settle(const Program& program, const Settings& settings);

} // namespace gradus::prob
