// Whether precise clauses own what they read. Each is produced on a heap that starts from nothing.
#pragma once

#include "static/judge.h"

namespace gradus::verifier {

Findings verify_framing(const ModuleFacts& facts, const ir::Predicate& predicate, bool is_strict);
Findings verify_framing(const ModuleFacts& facts, const ir::Contract& contract, bool is_strict);

} // namespace gradus::verifier
