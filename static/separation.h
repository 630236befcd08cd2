// That a new chunk overlaps none of those that it is held apart from.
#pragma once

#include "static/context.h"

namespace gradus::verifier {

/// The chunk is Bytes or a Right. Beside a large heap the facts are deferred, since there is one for each
/// pair of chunks and hardly any is ever needed.
void assume_apart(Context& context, const Heap& heap, const Chunk& chunk);

} // namespace gradus::verifier
