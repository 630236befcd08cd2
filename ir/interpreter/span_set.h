#pragma once

#include "ir/interpreter/memory.h"

#include <map>

namespace gradus::interpreter {

/// A set of addresses that knows the order in which they came.
class SpanSet {
public:
    /// Adds what is new of the span.
    void add(Span span);
    [[nodiscard]] bool overlaps(const Span& span) const;
    /// How far the set reaches without a break from `address`, at least; `address` itself if it is absent.
    /// It ignores all that was in the set when its `count` was `since`.
    [[nodiscard]] uint64_t reach(uint64_t address, size_t since = 0) const;

    [[nodiscard]] size_t count() const { return spans_.size(); }
    [[nodiscard]] const std::vector<Span>& spans() const { return spans_; }

private:
    std::vector<Span> spans_; ///< Disjoint, and not empty.
    std::map<uint64_t, size_t> index_by_end_;
};

/// What a formula names.
struct Footprint {
    SpanSet owned, borrowed;
};

} // namespace gradus::interpreter
