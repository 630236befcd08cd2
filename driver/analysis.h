#pragma once

#include "driver/failure.h"
#include "driver/options.h"
#include "ir/closed.h"
#include "ir/errors.h"

#include <memory>

namespace gradus::driver {

struct Unit {
    std::unique_ptr<ir::Module> module;
    ir::Verdicts verdicts;
    ir::ClosedProofs closed;
};

/// All that a command has learned of the program.
struct Analysis {
    ir::SourceFiles files;
    std::vector<Unit> units;
    ir::Diagnostics diagnostics;

    /// Reads every source, with nothing proved. False if any of them is bad.
    [[nodiscard]] bool read(const Inputs& inputs);

    /// Runs the static pass, with the cache unless `options` or the environment turn it off.
    /// False if it rejects the program.
    [[nodiscard]] bool prove(const Options& options);

    /// Both, though the dynamic mode has no static pass.
    [[nodiscard]] ExitStatus read_and_prove(const Options& options);

    /// What no output may replace.
    [[nodiscard]] Arguments input_files(const Inputs& inputs) const;
};

} // namespace gradus::driver
