// Replacing the instances in a heap by their bodies.
#pragma once

#include "static/context.h"

namespace gradus::verifier {

/// Levels of recursion that one search looks through.
unsigned search_depth(Stakes stakes);

/// Replaces each instance that `is_picked` by its body. Gives whether there was one.
bool unfold_each(Context& context, Heap& heap, const std::function<bool(const Chunk&)>& is_picked);

/// Unfolds until only recursive instances are left. Gives whether there was another.
bool unfold_wrappers(Context& context, Heap& heap);

/// Unfolds the instances that have a family in them and are not recursive.
void unfold_around_families(Context& context, Heap& heap);

/// The heap with each instance unfolded, through `levels` of recursion. What that shows stays on the path.
Heap unfolded(Context& context, Heap heap, unsigned levels);

/// Starts the count of unfoldings afresh, as each access and each clause does.
void reset_generations(Heap& heap);

} // namespace gradus::verifier
