#include "ir/interpreter/span_set.h"

namespace gradus::interpreter {

void SpanSet::add(Span span) {
    while (span.start < span.end) {
        const auto next = index_by_end_.upper_bound(span.start);
        const Span after =
            next != index_by_end_.end() ? spans_[next->second] : Span{nullptr, span.end, span.end};
        if (span.start < after.start) {
            spans_.push_back({span.object, span.start, std::min(span.end, after.start)});
            index_by_end_.emplace_hint(next, spans_.back().end, spans_.size() - 1);
        }
        span.start = after.end;
    }
}

bool SpanSet::overlaps(const Span& span) const {
    const auto next = index_by_end_.upper_bound(span.start);
    return next != index_by_end_.end() && spans_[next->second].start < span.end;
}

uint64_t SpanSet::reach(uint64_t address, size_t since) const {
    const auto next = index_by_end_.upper_bound(address);
    const bool is_inside =
        next != index_by_end_.end() && next->second >= since && spans_[next->second].start <= address;
    return is_inside ? next->first : address;
}

} // namespace gradus::interpreter
