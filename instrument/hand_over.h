// Where the C library and the program meet: blocks change hands, and the program replaces functions.
#pragma once

#include "instrument/c_text.h"
#include "ir/program.h"

namespace gradus::instrument {

/// `__builtin_strdup` is `strdup`.
std::string library_name(const ir::Function& function);

/// What the C library allocates is ambient. If `callee` is one of its functions that hand a block to their
/// caller, this makes `invocation` give that block to the running owner.
Term with_hand_over(const ir::Function& callee, const std::vector<std::string>& arguments,
                    const Term& invocation);

/// Whether its body may use all live memory, whoever calls it: it has no contract to confine it, and is a
/// part of the allocator or a stand-in with one entry.
bool uses_all_memory(const ir::Function& function);

} // namespace gradus::instrument
