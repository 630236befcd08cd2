// Changes to a heap that need no solver. Each keeps its invariant: where a chunk's guard is true, the chunk
// is held as its tenure says, and its contents are those of memory.
#pragma once

#include "static/context.h"

namespace gradus::verifier {

/// A part of a request that one chunk covers.
struct Piece {
    size_t chunk; ///< Its index.
    Term when;    ///< The pieces of one request never cover the same byte under the same conditions.
    /// Of Bytes: where the part starts in the chunk and in the request, and its size.
    Term offset, position, size;
};

using Pieces = std::vector<Piece>;

/// Adds a chunk, with what follows from holding it: it is addressable, and disjoint from those that it is
/// apart from. It merges with its neighbours.
void add(Context& context, Heap& heap, Chunk chunk);

/// Keeps the number of chunks that are known only from a check within a limit.
void drop_oldest_checked(Heap& heap);

/// Adds what a passed check has shown to be held, and gives the piece that it is.
Piece add_checked(Context& context, Heap& heap, Resource resource, Term guard, const Tenure& tenure);

/// Removes the pieces, and all that may overlap them. Gives them as chunks.
Heap take(Context& context, Heap& heap, const Pieces& pieces);

/// The contents of a request for Bytes, and the snapshot of one for an instance.
Contents contents_of(Context& context, const Heap& heap, const Pieces& pieces);
Snapshot* snapshot_of(Context& context, const Heap& heap, const Pieces& pieces);

/// Writes `written.contents` through the pieces, and into every other view of those bytes.
void write(Context& context, Heap& heap, const Pieces& pieces, const Bytes& written);

/// Forgets the values in the chunks that `is_affected` picks, and with them their predicates.
void forget_values(Context& context, Heap& heap, const std::function<bool(const Chunk&)>& is_affected,
                   smt::SymbolTraits traits = {});

/// Forgets all the values that code under the present owner could change.
void forget_unfrozen_values(Context& context, Heap& heap);

/// Forgets what may depend on `errno`, which any call may set.
void forget_errno(Context& context, Heap& heap);

/// Forgets all that code with a contract of `?` could change or take away.
void forget_unfrozen(Heap& heap);

void forget_fragile(Heap& heap);
void keep_only_loans(Heap& heap);

/// Drops the chunks that reads had to assume since the time `start`. Gives whether there was one.
bool drop_assumed_reads(Heap& heap, unsigned start);

/// Takes back what the loop or the call has on loan, so that it merges with its neighbours again.
void end_loans_to(Context& context, Heap& heap, const void* borrower);

/// Drops chunks that the path evidently rules out, and simplifies the guards of the rest.
void tidy(const Path& path, Heap& heap);

} // namespace gradus::verifier
