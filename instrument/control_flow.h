// Control-flow graphs as C statements. Blocks keep their source order. Since C lets a `goto` enter any block,
// a stretch of them can be put in an `if` or a loop whatever else jumps there.
#pragma once

#include "instrument/c_text.h"
#include "instrument/code.h"
#include "ir/program.h"

#include <functional>

namespace gradus::instrument {

/// Writes the instructions of a block, and its terminator if that leaves the function. Gives the operand
/// of a terminator that chooses.
using BlockWriter = std::function<Term(const ir::Block&)>;

void write_control_flow(const ir::Body& body, Code& out, const BlockWriter& write_block);

} // namespace gradus::instrument
