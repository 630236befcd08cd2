// The caller owns the analysis, which starts empty, so that it can exit without taking it apart.
#pragma once

#include "driver/analysis.h"
#include "driver/failure.h"

namespace gradus::driver {

ExitStatus verify_command(const Options& options);

/// `build` and `run`. If `run` gets as far as the program, that replaces this process.
ExitStatus build_command(const Options& options, Analysis& analysis);

ExitStatus test_command(const Options& options);
ExitStatus infer_command(const Options& options, Analysis& analysis);
ExitStatus lattice_command(const Options& options, Analysis& analysis);
ExitStatus fuzz_command(const Options& options);
ExitStatus lsp_command(const Options& options);
ExitStatus solve_command(const Options& options);
ExitStatus report_command(const Options& options);

} // namespace gradus::driver
