// Makes a program call server.c at its draws and its claims.
#pragma once

#include "prob/program.h"

#include <stdexcept>

namespace gradus::prob {

/// Says why the compiled program cannot be sampled.
struct CannotSample : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Hooks {
    struct DrawSite {
        std::string function;
        ir::Location location;
    };
    std::vector<DrawSite> sites;
    std::vector<std::vector<std::string>> shown; ///< The names of each claim's variables.
    bool measures = false;
    bool has_sources = false;
    bool sees_all_draws = true; ///< None is made through a pointer.
};

/// Changes the modules, which are then good only for a build with every check. With `measures`, a run
/// also records what its claim compares. Throws CannotSample.
Hooks add_hooks(const Program& program, bool measures);

/// Calls of the C library that give other values in each real run, but not in each sample.
std::vector<Hooks::DrawSite> unmarked_randomness(const Program& program);

} // namespace gradus::prob
