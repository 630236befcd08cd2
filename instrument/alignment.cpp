#include "instrument/alignment.h"

#include "ir/overloaded.h"

#include <bit>

namespace gradus::instrument {
namespace {

constexpr uint64_t word = 8;

/// Real code reads a number from any place in a buffer by casting the pointer.
bool is_punned(const ir::Expression& pointer, const ir::Type& target) {
    const auto* cast = std::get_if<ir::Expression::Convert>(&pointer.node);
    if (cast == nullptr || target.kind == ir::Type::Kind::Record || target.is_pointer())
        return false;
    const ir::Type& from = *cast->operand->type;
    return from.is_pointer() && from.element->alignment < target.alignment;
}

/// After moving by `offset` and by any multiple of `stride`.
uint64_t moved(uint64_t alignment, uint64_t offset, uint64_t stride) {
    const uint64_t unit = std::min(std::bit_floor(alignment), uint64_t{1} << std::countr_zero(stride | word));
    return unit + (alignment + offset) % unit;
}

} // namespace

uint64_t likely_alignment(const ir::Place& place) {
    const uint64_t own = std::min(place.type->alignment, word);
    return match(
        place.node, [&](const ir::Place::Named&) { return own; },
        [&](const ir::Place::Pointee& target) { return is_punned(*target.pointer, *place.type) ? 1 : own; },
        [](const ir::Place::Member& part) {
            return moved(likely_alignment(*part.record), part.field->offset, word);
        },
        [&](const ir::Place::Element& part) {
            return moved(likely_alignment(*part.array), 0, place.type->size);
        });
}

} // namespace gradus::instrument
