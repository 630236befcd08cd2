#pragma once

#include "ir/program.h"

#include <string>
#include <vector>

namespace gradus::pbt {

using Words = std::vector<std::string>;

/// A program with all that is needed to test the properties on it.
struct Mutant {
    std::string text;
    ir::Dialect dialect = ir::Dialect::C;
    Words flags;               ///< For the compiler.
    std::vector<Words> inputs; ///< The arguments of each run.
    uint64_t weakening = 0;    ///< Picks the weaker specification for the gradual guarantee.
    Words history;             ///< Where it came from, and then the mutators that were applied.

    [[nodiscard]] bool is_c0() const { return dialect == ir::Dialect::C0; }
    [[nodiscard]] const char* extension() const { return is_c0() ? ".c0" : ".c"; }
};

} // namespace gradus::pbt
