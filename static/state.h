// The symbolic state.
#pragma once

#include "static/chunk.h"

namespace gradus::verifier {

/// An integer or a pointer has a term, and anything else has contents. A pointer is a signed 64-bit
/// integer, so that adding a modest offset to any pointer cannot wrap around into addressable memory.
struct Value {
    Term term;
    Contents contents = nullptr;
};

using Heap = std::vector<Chunk>;

/// Bytes that the function gave up, kept to explain a later use of them.
struct Departure {
    enum class Reason { Freed, OutOfScope, GivenAway };
    Term start, size, guard;
    Reason reason;
    ir::Location location;
    bool is_final; ///< Nothing has happened since that could have made them usable again.

    bool operator==(const Departure&) const = default;
};

/// What is known at a place, over all the ways to it. Copies share their structure.
struct State {
    Path path;
    SharedMap<Value> variables; ///< By slot. A Stack variable has its address here.
    Heap heap;
    Term is_imprecise; ///< The way here has passed a `?`.
    Term is_doomed;    ///< The way here has met a refuted obligation. Only kept while checks are ignored.
    std::vector<Departure> departures;
};

} // namespace gradus::verifier
