#include "static/loop_survivors.h"

#include "static/cover.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// A chunk that is written in more places is forgotten whole.
constexpr size_t written_range_limit = 16;

/// The offsets at which `now` may differ from `before`, from which it has been made.
std::vector<Interval> changes(const Path& path, const Bytes& now, Contents before) {
    std::vector<Interval> ranges;
    std::unordered_set<Contents> seen = {before};
    for (std::vector<Contents> pending = {now.contents}; !pending.empty();) {
        const Contents next = pending.back();
        pending.pop_back();
        if (!seen.insert(next).second)
            continue;
        if (const auto* choice = std::get_if<ContentsNode::Choice>(&next->node)) {
            pending.insert(pending.end(), {choice->if_true, choice->if_false});
            continue;
        }
        const auto* overlay = std::get_if<ContentsNode::Overlay>(&next->node);
        if (overlay == nullptr)
            return {Interval()};
        const Interval range = {path.bounds(overlay->offset).low,
                                path.bounds(overlay->offset + overlay->size + -1).high};
        // Bounds that leave next to nothing out would only make the terms larger.
        const bool reaches_end = !now.size.constant() || !range.at_most(*now.size.constant() - 2);
        if (!range.is_bounded() || (!range.at_least(1) && reaches_end))
            return {Interval()};
        ranges.push_back(range);
        pending.push_back(overlay->under);
    }
    return ranges;
}

bool is_held_alike(const Tenure& now, const Tenure& before) {
    return now.is_wholly_owned() && (before.may_be_ambient || !now.may_be_ambient);
}

/// Whether `now` is all that `before` was, but for the values of its bytes.
bool is_still(const Path& path, const Chunk& now, const Chunk& before) {
    const auto* instance = std::get_if<Folded>(&now.resource);
    return is_same_resource(now.resource, before.resource) && is_held_alike(now.tenure, before.tenure) &&
           (instance == nullptr || instance->snapshot == std::get<Folded>(before.resource).snapshot) &&
           path.is_evident(before.guard, now.guard);
}

/// A call may have taken a part of the bytes, and given it back as a chunk of its own.
bool is_held_in_pieces(Context& context, const Chunk& before) {
    if (!std::holds_alternative<Bytes>(before.resource))
        return false;
    const Heap& heap = context.state.heap;
    const Cover found = cover(context, heap, {before.resource, before.guard, Need::Write});
    return !found.failure && std::ranges::all_of(found.pieces, [&](const Piece& piece) {
        return is_held_alike(heap[piece.chunk].tenure, before.tenure);
    });
}

} // namespace

LoopSurvivors::LoopSurvivors(Context& context, const LoopDoubts& doubts) : context_(context) {
    Heap rest;
    for (size_t index = 0; index < context.state.heap.size(); ++index) {
        Chunk& chunk = context.state.heap[index];
        const auto written = doubts.written.find(index);
        if (chunk.tenure.is_wholly_owned() && !is_timeless(chunk.resource) && !is_fragile(chunk.resource) &&
            !doubts.lost.contains(index))
            survivors_.push_back(
                {index, std::move(chunk),
                 written != doubts.written.end() ? written->second : std::vector<Interval>()});
        else
            rest.push_back(std::move(chunk));
    }
    context.state.heap = std::move(rest);
}

void LoopSurvivors::assume() {
    ContentsStore& store = context_.contents;
    for (Survivor& survivor : survivors_) {
        if (auto* bytes = std::get_if<Bytes>(&survivor.chunk.resource))
            for (const Interval& range : survivor.written)
                bytes->contents =
                    !range.is_bounded()
                        ? store.unknown()
                        : store.overlay(bytes->contents, context_.terms.number(*range.low),
                                        context_.terms.number(*range.high - *range.low + 1), store.unknown());
        context_.state.heap.push_back(survivor.chunk);
    }
}

void LoopSurvivors::check(LoopDoubts& doubts) const {
    const State& state = context_.state;
    for (const Survivor& survivor : survivors_) {
        const auto now = std::ranges::find_if(
            state.heap, [&](const Chunk& chunk) { return is_still(state.path, chunk, survivor.chunk); });
        if (now == state.heap.end() && !is_held_in_pieces(context_, survivor.chunk)) {
            doubts.lost.insert(survivor.index);
            continue;
        }
        const auto* before = std::get_if<Bytes>(&survivor.chunk.resource);
        if (before == nullptr)
            continue;
        // What this run has found counts too, since it is thrown away anyway.
        for (const Interval& range :
             now == state.heap.end()
                 ? std::vector{Interval()}
                 : changes(state.path, std::get<Bytes>(now->resource), before->contents)) {
            std::vector<Interval>& written = doubts.written[survivor.index];
            if (std::ranges::none_of(written, [&](const Interval& known) { return range.within(known); }))
                written.push_back(written.size() < written_range_limit ? range : Interval());
        }
    }
}

} // namespace gradus::verifier
