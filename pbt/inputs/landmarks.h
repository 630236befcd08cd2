// The constants of a function, and of all that it reaches in its module. Its faults tend to lie near them.
#pragma once

#include "ir/program.h"
#include "pbt/inputs/layout.h"

namespace gradus::pbt::inputs {

struct Landmarks {
    std::vector<Number> integers;
    std::vector<double> reals;
    std::vector<std::string> words; ///< String literals, and the arrays of bytes in tables. None is empty.
    /// The integers that could be characters, in the order of the code, which may spell a word.
    std::string characters;
    bool draws_randomly = false; ///< It may use <gradus/random.h>.
};

Landmarks landmarks_of(const ir::Function& function);

} // namespace gradus::pbt::inputs
