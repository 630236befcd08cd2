#include "static/reunion.h"

#include <algorithm>

namespace gradus::verifier {

bool has_cut_an_array(const ir::Clause& clause, const Heap& before, const Consumed& consumed) {
    const bool takes_only_bytes = !any_part(clause.formula, [](const ir::Part& part) {
        return std::holds_alternative<ir::Part::Holds>(part.node) && names_memory(part) && !is_loan(part);
    });
    const auto is_plain = [](const Chunk& chunk) {
        return is_timeless(chunk.resource) ||
               (std::holds_alternative<Bytes>(chunk.resource) && chunk.tenure.is_exclusive);
    };
    const auto is_new_fragment = [&](const Chunk& chunk) {
        const auto* bytes = std::get_if<Bytes>(&chunk.resource);
        return bytes != nullptr && !bytes->size.constant() &&
               std::ranges::none_of(
                   before, [&](const Chunk& old) { return is_same_resource(old.resource, chunk.resource); });
    };
    return takes_only_bytes && !consumed.has_assumed && !consumed.may_be_ambient &&
           std::ranges::all_of(consumed.taken, is_plain) &&
           std::ranges::any_of(consumed.remaining, is_new_fragment);
}

bool reunite(Context& context, Heap& whole, const Heap& given, Heap returned) {
    for (const Chunk& part : given) {
        const auto same = std::ranges::find_if(returned, [&](const Chunk& chunk) {
            return chunk.guard == part.guard && is_same_resource(chunk.resource, part.resource);
        });
        if (same == returned.end())
            return false;
        const Cover found = cover(context, whole, {part.resource, part.guard, Need::Write});
        if (found.failure)
            return false;
        write(context, whole, found.pieces, std::get<Bytes>(same->resource));
        returned.erase(same);
    }
    for (Chunk& chunk : returned)
        add(context, whole, std::move(chunk));
    return true;
}

} // namespace gradus::verifier
