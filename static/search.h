// Looking inside folded predicates and families for something that is needed.
#pragma once

#include "static/cover.h"

namespace gradus::verifier {

/// Covers the request. If that takes what some instances hold, it unfolds them; otherwise the heap keeps
/// its form, also after a failure.
Cover search(Context& context, Heap& heap, const Request& request);

/// Adds the chunks of the constants that an address points into. A search for a read does so itself.
void admit_constants(Context& context, Heap& heap, Term address);

} // namespace gradus::verifier
