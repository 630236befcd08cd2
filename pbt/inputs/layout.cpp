#include "pbt/inputs/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace gradus::pbt::inputs {
namespace {

using TypeKind = ir::Type::Kind;

template <class Host>
Host initial(const ir::InitialValue& value, uint64_t offset) {
    Host host;
    std::memcpy(&host, initial_bytes(value, offset, sizeof host).data(), sizeof host);
    return host;
}

} // namespace

Number to_number(const Integer& value) {
    const Integer size = std::min<Integer>(abs(value), Integer(1) << 110);
    const Number result = Number{static_cast<uint64_t>(size >> 64)} << 64 |
                          static_cast<uint64_t>(size & std::numeric_limits<uint64_t>::max());
    return value < 0 ? -result : result;
}

Number from_real(long double value) {
    const auto limit = static_cast<long double>(unbounded);
    return std::isnan(value) ? 0
                             : static_cast<Number>(std::clamp(std::round(value * float_unit), -limit, limit));
}

double to_real(Number value) {
    return static_cast<double>(static_cast<long double>(value) / float_unit);
}

Position Slot::width() const {
    return bit_field != nullptr ? bit_field->bit_width : bits_of(type->size);
}

Interval Slot::range() const {
    if (is_float())
        return {from_real(-largest_real), from_real(largest_real)};
    if (type->kind == TypeKind::Exact)
        return {INT32_MIN, INT32_MAX};
    const unsigned bits = std::min(bit_field != nullptr ? bit_field->bit_width : type->bits, 100U);
    const Number count = Number{1} << bits;
    return type->is_signed ? Interval{-count / 2, count / 2 - 1} : Interval{0, count - 1};
}

bool Slot::is_byte() const {
    return type->kind == TypeKind::Integer && type->size == 1 && bit_field == nullptr &&
           type->enumerators.empty();
}

bool Slot::is_character() const {
    return is_byte() && (is_in_string || type->prefix == "char ");
}

Number Slot::wrapped(Number value) const {
    const auto [low, high] = range();
    return low + ((value - low) & (high - low));
}

double Slot::rounded(double value) const {
    // Adding 0 turns -0 into 0.
    return (type->size == 4 ? static_cast<float>(value) : value) + 0.0;
}

bool Slot::is_like(const Slot& other) const {
    return width() == other.width() && is_float() == other.is_float() &&
           type->is_pointer() == other.type->is_pointer();
}

bool for_each_slot(const ir::Type& type, Position start,
                   const std::function<bool(Position, const Slot&)>& visit) {
    if (type.kind == TypeKind::Record && type.prefix.starts_with("pthread_"))
        return true;
    if (type.is_scalar())
        return (type.kind == TypeKind::Float && type.size < 4) || visit(start, {&type});
    if (type.kind == TypeKind::Array) {
        for (uint64_t i = 0; type.element->size > 0 && i < type.count.value_or(0); ++i)
            if (!for_each_slot(*type.element, start + bits_of(i * type.element->size), visit))
                return false;
        return true;
    }
    std::vector<const ir::Field*> fields;
    fields.reserve(type.fields.size());
    for (const ir::Field& field : type.fields)
        fields.push_back(&field);
    // The bytes of an address would make a number that no other run has.
    const auto merit = [](const ir::Field* field) {
        return std::pair(!holds_pointer(*field->type), field->size);
    };
    if (type.is_union && !fields.empty())
        fields = {std::ranges::max(fields, {}, merit)};
    return std::ranges::all_of(fields, [&](const ir::Field* field) {
        const Position position = start + bits_of(field->offset);
        return field->bit_width != 0 ? visit(position + field->bit_offset, {field->type, field})
                                     : for_each_slot(*field->type, position, visit);
    });
}

std::optional<std::string> designator(const ir::Type& type, Position position, const Slot& slot) {
    if (position < 0)
        return std::nullopt;
    if (type.is_scalar())
        return position == 0 && slot.is_like({&type}) ? std::optional("") : std::nullopt;
    if (type.kind == TypeKind::Array && type.element->size > 0) {
        const Position stride = bits_of(type.element->size);
        const auto rest = designator(*type.element, position % stride, slot);
        const bool is_within = type.size == 0 || position < bits_of(type.size);
        return rest && is_within ? std::optional(fmt::format("[{}]{}", position / stride, *rest))
                                 : std::nullopt;
    }
    for (const ir::Field& field : type.fields) {
        const Position inside = position - bits_of(field.offset);
        std::string name = field.name.empty() ? "" : "." + field.name;
        if (field.bit_width != 0) {
            if (slot.bit_field != nullptr && inside == field.bit_offset && slot.width() == field.bit_width)
                return name;
        } else if (const auto rest = designator(*field.type, inside, slot)) {
            return name + *rest;
        }
    }
    return std::nullopt;
}

bool holds_pointer(const ir::Type& type) {
    return type.is_pointer() || (type.kind == TypeKind::Array && holds_pointer(*type.element)) ||
           std::ranges::any_of(type.fields, [](const ir::Field& each) { return holds_pointer(*each.type); });
}

bool is_same_type(const ir::Type& a, const ir::Type& b) {
    if (&a == &b)
        return true;
    if (a.kind != b.kind || a.size != b.size || a.is_signed != b.is_signed)
        return false;
    if (a.element != nullptr)
        return is_same_type(*a.element, *b.element);
    if (a.kind == TypeKind::Record && a.fields.empty())
        return a.declare() == b.declare();
    // The fields of one record have the very same types under each of its names.
    return std::ranges::equal(a.fields, b.fields, [](const ir::Field& left, const ir::Field& right) {
        return left.name == right.name && left.type == right.type;
    });
}

const ir::Field* flexible_member(const ir::Type& type) {
    return !type.fields.empty() && type.fields.back().size == 0 ? &type.fields.back() : nullptr;
}

bool is_stream(const ir::Type& type) {
    return type.kind == TypeKind::Record && (type.prefix == "FILE " || type.prefix == "struct _IO_FILE ");
}

std::string initial_bytes(const ir::InitialValue& value, uint64_t offset, uint64_t count) {
    std::string bytes(count, '\0');
    for (const auto& [start, values] : value.runs)
        if (const uint64_t from = std::max(start, offset);
            from < offset + count && from < start + values.size())
            values.copy(&bytes[from - offset], offset + count - from, from - start);
    return bytes;
}

double initial_real(const ir::InitialValue& value, uint64_t offset, const ir::Type& type) {
    return type.size == 4   ? initial<float>(value, offset)
           : type.size == 8 ? initial<double>(value, offset)
                            : static_cast<double>(initial<long double>(value, offset));
}

Number initial_number(const ir::InitialValue& value, Position position, const Slot& slot) {
    const auto offset = static_cast<uint64_t>(position / 8);
    if (slot.is_float())
        return from_real(initial_real(value, offset, *slot.type));
    const auto [low, high] = slot.range();
    return slot.wrapped(initial<Number>(value, offset) >> position % 8 & (high - low));
}

std::string without_final_zeros(std::string bytes) {
    bytes.erase(bytes.find_last_not_of('\0') + 1);
    return bytes;
}

} // namespace gradus::pbt::inputs
