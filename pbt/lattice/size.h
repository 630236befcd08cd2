#pragma once

#include "ir/program.h"

namespace gradus::lattice {

/// The module's file, with `size` as the value of the macro `name`, or else as the initial value of the
/// variable. Throws Refusal unless the file has such a macro, or just one such variable.
std::string with_size(const ir::Module& module, const std::string& name, uint64_t size);

} // namespace gradus::lattice
