// What a heap tells of contents, with no proof that they are held.
#pragma once

#include "static/context.h"

namespace gradus::verifier {

/// The resource, with contents for it unless it has them: those that the heap evidently has, or unknown ones.
Resource with_contents(Context& context, const Heap& heap, Resource resource, Term guard);

/// What memory holds from `start` on, as far as the chunks that may be near it tell. It needs no proof that
/// anything is held, and is `elsewhere` where they tell nothing.
Contents glimpse(Context& context, const Heap& heap, Term start, Contents elsewhere);

} // namespace gradus::verifier
