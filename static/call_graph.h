#pragma once

#include "ir/digraph.h"
#include "ir/program.h"

namespace gradus::verifier {

using Functions = std::set<const ir::Function*>;
/// Its edges lead from callers to callees, or the other way round.
using CallGraph = ir::Digraph<const ir::Function*>;

} // namespace gradus::verifier
