// Producing a formula: taking it as true, and adding what it owns to a heap.
#pragma once

#include "static/evaluate.h"

namespace gradus::verifier {

struct Production {
    const ir::Clause& clause;
    const Bindings& bindings;
    /// Of what the clause owns. If it is not exclusive, the heap may hold the same memory already.
    Tenure tenure;
    Heap* old_heap = nullptr;
    /// If set, hears of each conjunct, with the first of its reads that the heap did not cover.
    std::function<void(unsigned conjunct, const Outcome&)> on_conjunct;
    bool is_memory_unchanged = false; ///< Since `old_heap`, so what the clause owns has the contents it had.
    Heap* held = nullptr;             ///< If set, it gets a copy of each chunk that the clause itself adds.
};

void produce(Context& context, Heap& heap, const Production& production);

/// Produces the body of an instance, which the caller has taken out of the heap.
void produce_body(Context& context, Heap& heap, const Chunk& instance);

/// Assumes what an instance says of its arguments and of its first level, and leaves it folded.
void assume_implications(Context& context, const Chunk& instance);

} // namespace gradus::verifier
