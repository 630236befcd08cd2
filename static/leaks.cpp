#include "static/leaks.h"

#include "static/unfold.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// Levels of recursion through which an instance may turn out to be empty.
constexpr unsigned emptiness_depth = 2;

/// Where any of the chosen chunks holds something.
Term holds_any(Context& context, const Heap& heap, const std::function<bool(const Chunk&)>& is_chosen) {
    std::vector<Term> cases;
    for (const Chunk& chunk : heap)
        if (is_chosen(chunk))
            cases.push_back(where_not_empty(chunk.resource, chunk.guard));
    return context.terms.any_of(cases);
}

} // namespace

bool is_nothing_lost(Context& context, Judge& judge, const Heap& remaining, ir::Location location,
                     const char* message, const char* hint) {
    const auto is_owned = [](const Chunk& chunk) {
        return chunk.tenure.is_writable() && !is_timeless(chunk.resource);
    };
    const auto is_surely_lost = [&](const Chunk& chunk) {
        return is_owned(chunk) && chunk.tenure.is_exclusive &&
               !std::holds_alternative<Folded>(chunk.resource);
    };
    const bool warns = context.facts.module.dialect == ir::Dialect::C && !judge.has_errors() &&
                       !context.state.path.is_approximate();
    Heap left;
    std::ranges::copy_if(remaining, std::back_inserter(left), is_owned);
    if (context.find(holds_any(context, left, is_owned)).is_impossible())
        return true;

    // Separation from what was handed on may show that an instance, or an arm of one, is empty.
    const Heap opened = unfolded(context, left, emptiness_depth);
    const Term anything = holds_any(context, opened, is_owned);
    if (!prove(context, context.state.heap, !anything, warns ? Stakes::Error : Stakes::Check))
        return true;
    if (warns && context.find(holds_any(context, opened, is_surely_lost)).is_possible())
        judge.warn("leak", location, message, {{ir::Note::Kind::Hint, hint}});
    return false;
}

} // namespace gradus::verifier
