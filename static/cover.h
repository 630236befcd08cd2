// Which chunks of a heap, as it stands, cover a request.
#pragma once

#include "static/failure.h"
#include "static/heap.h"

namespace gradus::verifier {

struct Request {
    Resource resource;
    Term guard; ///< It is needed only where this is true.
    Need need;

    [[nodiscard]] Term where_needed() const { return where_not_empty(resource, guard); }
};

/// The pieces, which are none if the guard cannot be true; or a failure.
struct [[nodiscard]] Cover {
    Pieces pieces;
    Outcome failure;
};

/// The cover by one chunk that can be seen without a solver, if there is one.
std::optional<Pieces> evident_cover(Context& context, const Heap& heap, const Request& request);

Cover cover(Context& context, const Heap& heap, const Request& request);

/// The instances that are the requested one wherever they are held, though they may not be held everywhere.
Pieces partial_cover(Context& context, const Heap& heap, const Request& request);

} // namespace gradus::verifier
