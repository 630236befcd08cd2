#include "static/certainty.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

bool has_departed(const State& state, const Path& path, Term address) {
    return std::ranges::any_of(state.departures, [&](const Departure& departure) {
        const std::optional<Integer> offset = distance(address, departure.start);
        return departure.is_final && offset && *offset >= 0 && path.is_evident(departure.guard) &&
               (*offset == 0 || path.bounds(departure.size).at_least(*offset + 1));
    });
}

/// The variable of static duration that the address evidently lies in.
const ir::Variable* variable_around(Context& context, Term address) {
    for (const ir::Variable* variable : context.variables_under(address))
        if (const auto offset = distance(address, context.address_of(*variable));
            offset && *offset >= 0 && *offset < variable->type->size)
            return variable;
    return nullptr;
}

bool is_no_block(Context& context, const Path& path, Term address) {
    const auto is_inside_block = [&](const Chunk& chunk) {
        const auto* right = std::get_if<Right>(&chunk.resource);
        const auto offset = right != nullptr ? distance(address, right->block) : std::nullopt;
        return offset && *offset > 0 && path.bounds(right->size).at_least(*offset) &&
               path.is_evident(chunk.guard);
    };
    return variable_around(context, address) != nullptr ||
           std::ranges::find(context.stack_addresses, address) != context.stack_addresses.end() ||
           std::ranges::any_of(context.state.heap, is_inside_block);
}

} // namespace

bool is_certainly_missing(Context& context, const Failure& failure) {
    // A read, or a conjunct of a predicate, may be reached on only some of the ways.
    if (!failure.missing || failure.inner || failure.is_read_in_formula)
        return false;
    if (const auto* right = std::get_if<Right>(&*failure.missing))
        return has_departed(context.state, failure.path, right->block) ||
               is_no_block(context, failure.path, right->block);
    const auto* bytes = std::get_if<Bytes>(&*failure.missing);
    if (bytes == nullptr || !failure.path.bounds(bytes->size).at_least(1))
        return false;
    const ir::Variable* variable = variable_around(context, bytes->start);
    return has_departed(context.state, failure.path, bytes->start) ||
           (failure.need == Need::Write && variable != nullptr && variable->storage == ir::Storage::Constant);
}

bool is_certainly_taken(Context& context, const Heap& earlier, const Resource& resource, Term guard) {
    return std::holds_alternative<Bytes>(resource) && std::ranges::any_of(earlier, [&](const Chunk& chunk) {
               return context.state.path.is_evident(
                   guard, chunk.guard && may_overlap(chunk.resource, resource, context.terms));
           });
}

} // namespace gradus::verifier
