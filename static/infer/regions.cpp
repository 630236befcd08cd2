#include "static/infer/regions.h"

#include "ir/print.h"

#include <algorithm>

namespace gradus::infer {
namespace {

/// The fields, one inside the other, that hold all the bytes at these offsets.
std::vector<const ir::Field*> fields_around(const ir::Type& whole, smt::Interval offsets) {
    std::vector<const ir::Field*> path;
    for (const ir::Type* type = &whole; !type->is_union;) {
        const auto field = std::ranges::find_if(type->fields, [&](const ir::Field& each) {
            return offsets.within({each.offset, Integer(each.offset + each.extent) - 1});
        });
        if (field == type->fields.end() || field->bit_width != 0)
            break;
        path.push_back(&*field);
        offsets.add(-1, smt::Interval::point(field->offset));
        type = field->type;
    }
    while (!path.empty() && path.back()->name.empty())
        path.pop_back();
    return path;
}

/// An index into an array that ends a struct is not checked, but is likely to stay within it.
std::optional<Region> array_field_at(Region object, const Integer& offset) {
    object.fields = fields_around(object.base.element(), smt::Interval::point(offset));
    return !object.fields.empty() && object.fields.back()->type->count ? std::optional(object) : std::nullopt;
}

/// Whether the region names no other byte than those at the offset, but for padding between fields.
bool is_just(const Region& region, Term offset, Term size) {
    const uint64_t stride = region.base.element().size;
    uint64_t inner = 0;
    for (const ir::Field* field : region.fields)
        inner += field->offset;
    if (offset != region.low * stride + inner)
        return false;
    if (region.fields.empty())
        return size == (region.high - region.low) * stride;
    const ir::Field& field = *region.fields.back();
    return size.constant() && *size.constant() >= (inner + field.extent < stride ? field.size : field.extent);
}

} // namespace

bool Regions::name(Term value, const Expr& expression) {
    if (value.is_null() || !value->is_unknown() || !names_.emplace(value->id, expression).second)
        return false;
    if (expression->type->kind == ir::Type::Kind::Integer && expression->type->size > 1)
        integers_.push_back(value);
    return true;
}

std::optional<Base> Regions::base_of(Term address) const {
    const bool is_sum = address->op == smt::Op::Sum;
    for (size_t i = 0; i < (is_sum ? address->operands.size() : 1); ++i) {
        const Term summand = is_sum ? address->operands[i] : address;
        if (!summand->is_unknown() || !summand->traits.is_address ||
            (is_sum && address->coefficients[i] != 1))
            continue;
        if (const auto named = names_.find(summand->id);
            named != names_.end() && named->second->type->is_pointer())
            return Base{summand, named->second};
        for (const ir::Variable* variable : context_.variables_under(summand))
            if (summand->op == smt::Op::Symbol && variable->storage == ir::Storage::Global)
                return Base{summand, nullptr, variable};
    }
    return std::nullopt;
}

std::optional<Region> Regions::around(const verifier::Bytes& bytes) const {
    const Integer turn = Integer(1) << 64;
    const Term start = unreduced(unreduced(bytes.start, turn), turn);
    const std::optional<Base> base = base_of(start);
    if (!base || base->element().size == 0)
        return std::nullopt;
    const ir::Type& element = base->element();
    const Integer stride = element.size;
    const Term offset = start - base->address;
    const Term zero = context_.terms.number(0);
    const verifier::Path& path = context_.state.path;
    const smt::Interval touched = {path.bounds(offset).low, path.bounds(offset + bytes.size + -1).high};
    std::optional<Region> region;
    if (base->global != nullptr || touched.within({0, stride - 1})) {
        region = {*base, zero, zero + 1, fields_around(element, touched)};
    } else {
        const Integer shift = offset->op == smt::Op::Sum ? offset->constant : 0;
        const Integer inner = smt::modulo(shift, stride);
        const Term index = floor_divide(offset + -inner, stride);
        if (!is_evidently_multiple(offset + -inner, stride))
            region = array_field_at({*base, zero, zero + 1}, shift);
        else if (const Integer* size = bytes.size.constant(); size != nullptr && inner + *size <= stride)
            region = {*base, index, index + 1, fields_around(element, {inner, inner + *size - 1})};
        else if (inner == 0 && is_evidently_multiple(bytes.size, stride))
            region = {*base, index, index + floor_divide(bytes.size, stride)};
    }
    if (region)
        region->is_exact = is_just(*region, offset, bytes.size);
    return region;
}

ir::PlacePtr Regions::place_of(const Region& region) const {
    const Expr index = region.is_object() ? spelled(region.low) : nullptr;
    if (!index)
        return nullptr;
    ir::PlacePtr place = region.base.global != nullptr ? ir::place_of(region.base.global)
                                                       : pointee(region.base.pointer, index);
    for (const ir::Field* field : region.fields)
        place = member(place, *field);
    return place;
}

std::optional<std::string> Regions::text_of(const Region& region) const {
    if (const ir::PlacePtr place = place_of(region))
        return to_string(*place);
    const Expr low = spelled(region.low);
    const Expr high = spelled(region.high);
    if (!low || !high)
        return std::nullopt;
    const std::string pointer = to_string(*region.base.pointer);
    return (pointer.starts_with('*') ? "(" + pointer + ")" : pointer) + "[" + to_string(*low) + ".." +
           to_string(*high) + "]";
}

Term apartness(const Region& a, const Region& b) {
    smt::Terms& terms = *a.low->terms;
    const bool is_one_base = a.base.address == b.base.address;
    if (!is_one_base && a.base.global != nullptr && b.base.global != nullptr)
        return terms.truth(true);
    if (!a.is_object() || !b.is_object() || a.base.element().declare() != b.base.element().declare())
        return {};
    const auto [in_a, in_b] =
        std::ranges::mismatch(a.fields, b.fields, {}, &ir::Field::offset, &ir::Field::offset);
    if (is_one_base)
        return in_a != a.fields.end() && in_b != b.fields.end() ? terms.truth(true) : !equal(a.low, b.low);
    // Two aligned scalars of one type are the same or apart. Anything larger may overlap in part.
    const ir::Type& type = a.fields.empty() ? a.base.element() : *a.fields.back()->type;
    const bool are_alike =
        a.fields == b.fields && a.low.constant() && a.low == b.low && a.base.pointer && b.base.pointer;
    const bool has_padding = !a.fields.empty() && a.fields.back()->extent != type.size;
    return are_alike && type.is_scalar() && !has_padding && a.base.element().alignment >= type.size
               ? !equal(a.base.address, b.base.address)
               : Term();
}

} // namespace gradus::infer
