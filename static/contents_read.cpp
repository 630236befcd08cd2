// Reading an integer out of contents.
#include "static/contents.h"

#include "ir/overloaded.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// A read that may be of more earlier writes than this is not modelled, which keeps terms linear in size.
/// A quantifier is worth more, since one read there speaks of a whole array.
constexpr unsigned open_overlay_limit = 24;
constexpr unsigned quantified_overlay_limit = 256;
/// Past this many reads of one size, any read of another size is taken to overlap one of them.
constexpr size_t compared_offset_limit = 64;

Integer power_of_256(uint64_t bytes) {
    return Integer(1) << (8 * bytes);
}

Term reinterpret(Term value, bool is_signed, Shape shape) {
    return is_signed == shape.is_signed ? value : wrap(value, shape.range());
}

/// Whether a read may share some bytes, but not all, with an earlier one. Nothing relates their values.
/// Reads of one size at distances that are not evident are taken to be of the elements of one array.
bool may_straddle(const ContentsNode::Unknown::View& view, Term offset, const smt::Residue& residue,
                  uint64_t size) {
    const Integer low = 1 - Integer(size);
    const Integer high = view.shape.size - 1;
    const bool is_alike = view.shape.size == size;
    if (view.offsets.size() >= compared_offset_limit)
        return !is_alike;
    return std::ranges::any_of(view.offsets, [&](const auto& earlier) {
        if (const std::optional<Integer> gap = distance(offset, earlier.first))
            return low <= *gap && *gap <= high;
        return !is_alike && (residue - earlier.second).may_lie_within(low, high);
    });
}

/// Goes past the writes that a read plainly lies within or beside, and makes `offset` count from the start of
/// what it gives. That builds no term for those beside it, which matters after thousands of writes.
Contents descend(Contents contents, Term& offset, uint64_t size) {
    while (const auto* write = std::get_if<ContentsNode::Overlay>(&contents->node)) {
        const std::optional<Integer> start = distance(offset, write->offset);
        const Integer* length = write->size.constant();
        if (!start || length == nullptr)
            break;
        if (*start >= *length || *start + size <= 0) {
            contents = write->under;
        } else if (*start >= 0 && *start + size <= *length) {
            contents = write->over;
            offset = offset->terms->number(*start);
        } else {
            break;
        }
    }
    return contents;
}

} // namespace

Term ContentsStore::approximate(Shape shape) {
    return terms_.symbol(shape.range(), {.is_address = shape.is_address, .is_approximate = true});
}

Term ContentsStore::read(Contents contents, Term offset, Shape shape, Path& path) {
    const Reading reading = read(contents, offset, shape);
    if (reading.bounds != Interval())
        path.bound(reading.value, reading.bounds);
    return reading.value;
}

ContentsStore::Reading ContentsStore::read(Contents contents, Term offset, Shape shape) {
    const auto key = std::pair(offset->id, shape.size);
    auto known = contents->readings.find(key);
    if (known == contents->readings.end()) {
        const Reading reading = read_anew(contents, offset, shape);
        known =
            contents->readings.emplace(key, Reading{reading.value, reading.bounds, shape.is_signed}).first;
    }
    const Reading& reading = known->second;
    return reading.is_signed == shape.is_signed ? reading : Reading{wrap(reading.value, shape.range())};
}

ContentsStore::Reading ContentsStore::read_anew(Contents contents, Term offset, Shape shape) {
    return match(
        contents->node,
        [&](const ContentsNode::Unknown& unknown) { return Reading{read_unknown(unknown, offset, shape)}; },
        [&](const ContentsNode::Filled& fill) {
            return Reading{wrap(fill.byte * ((power_of_256(shape.size) - 1) / 255), shape.range())};
        },
        [&](const ContentsNode::Scalar& scalar) { return Reading{read_scalar(scalar, offset, shape)}; },
        [&](const ContentsNode::Substituted& instance) {
            return Reading{read_substituted(instance, offset, shape)};
        },
        [&](const ContentsNode::Blurred& blur) {
            return Reading{terms_.approximately(read(blur.source, offset, shape).value)};
        },
        [&](const ContentsNode::Slice& part) { return read(part.source, part.start + offset, shape); },
        [&](const ContentsNode::Overlay& write) { return read_overlay(contents, write, offset, shape); },
        [&](const ContentsNode::Choice& either) { return read_choice(either, offset, shape); });
}

ContentsStore::Reading ContentsStore::read_choice(const ContentsNode::Choice& choice, Term offset,
                                                  Shape shape) {
    const Reading a = read(choice.if_true, offset, shape);
    const Reading b = read(choice.if_false, offset, shape);
    Reading either{select(choice.condition, a.value, b.value), hull(a.bounds, b.bounds)};
    if (choice.fork != nullptr && a.value != b.value)
        either.bounds = hull(intersection(a.bounds, choice.fork->if_true.bounds(a.value)),
                             intersection(b.bounds, choice.fork->if_false.bounds(b.value)));
    return either;
}

Term ContentsStore::read_unknown(const ContentsNode::Unknown& unknown, Term offset, Shape shape) {
    using View = ContentsNode::Unknown::View;
    const smt::Residue residue = residue_of(offset);
    const bool is_approximate = std::ranges::any_of(
        unknown.views, [&](const View& view) { return may_straddle(view, offset, residue, shape.size); });
    auto view =
        std::ranges::find(unknown.views, shape.size, [](const View& each) { return each.shape.size; });
    if (view == unknown.views.end()) {
        smt::SymbolTraits traits = unknown.traits;
        traits.is_address = shape.is_address;
        view = unknown.views.insert(view, {shape, terms_.function(shape.range(), traits)});
    }
    if (view->offsets.size() < compared_offset_limit)
        view->offsets.emplace_back(offset, residue);
    std::vector<Term> arguments = {offset};
    arguments.insert(arguments.end(), unknown.binders.begin(), unknown.binders.end());
    const Term value = reinterpret(smt::apply(view->function, arguments), view->shape.is_signed, shape);
    return is_approximate ? terms_.approximately(value) : value;
}

Term ContentsStore::read_scalar(const ContentsNode::Scalar& scalar, Term offset, Shape shape) {
    if (shape.size == scalar.shape.size)
        return reinterpret(scalar.value, scalar.shape.is_signed, shape);
    const smt::Residue residue = residue_of(offset);
    Term value;
    for (uint64_t skipped = 0; skipped < scalar.shape.size; ++skipped) {
        if (!residue.may_lie_within(skipped, skipped))
            continue;
        const Term part = wrap(floor_divide(scalar.value, power_of_256(skipped)), shape.range());
        value = value.is_null() ? part : select(equal(offset, skipped), part, value);
    }
    return value.is_null() ? approximate(shape) : value;
}

Term ContentsStore::read_substituted(const ContentsNode::Substituted& instance, Term offset, Shape shape) {
    if (substitute(offset, instance.replacements) != offset)
        return approximate(shape);
    // What the read makes up may differ with the binders that are replaced.
    std::vector<Term> binders = terms_.open_binders;
    for (const auto& replacement : instance.replacements)
        binders.push_back(replacement.first);
    const smt::BinderScope scope(terms_, std::move(binders));
    return substitute(read(instance.source, offset, shape).value, instance.replacements);
}

ContentsStore::Reading ContentsStore::read_overlay(Contents contents, const ContentsNode::Overlay& overlay,
                                                   Term offset, Shape shape) {
    if (const Contents source = descend(contents, offset, shape.size); source != contents)
        return read(source, offset, shape);
    const Term zero = terms_.number(0);
    const Term start = offset - overlay.offset;
    const Term end = start + shape.size;
    const auto* scalar = std::get_if<ContentsNode::Scalar>(&overlay.over->node);
    const Term inside = scalar != nullptr && overlay.size == terms_.number(shape.size)
                            ? equal(start, 0)
                            : zero <= start && end <= overlay.size;
    const Term outside = end <= zero || overlay.size <= start;
    if (inside.is_true())
        return read(overlay.over, start, shape);
    const smt::Residue residue = residue_of(start);
    const Integer last_byte = shape.size - 1;
    if (outside.is_true() ||
        (overlay.size.constant() && !residue.may_lie_within(-last_byte, *overlay.size.constant() - 1)))
        return read(overlay.under, offset, shape);

    if (start.constant() && overlay.size.constant()) {
        // It straddles an end of the write, so read each side by itself.
        const Integer& first = *start.constant();
        const auto low_size =
            Integer(first < 0 ? -first : *overlay.size.constant() - first).convert_to<uint64_t>();
        const Term low = read(contents, offset, {low_size}).value;
        const Term high = read(contents, offset + low_size, {shape.size - low_size, shape.is_signed}).value;
        return {low + high * power_of_256(low_size)};
    }
    if (open_overlays_ >= (offset->variables != 0 ? quantified_overlay_limit : open_overlay_limit))
        return {approximate(shape)};
    ++open_overlays_;
    const Term written = inside.is_false() ? zero : read(overlay.over, start, shape).value;
    const Term untouched = read(overlay.under, offset, shape).value;
    --open_overlays_;
    const bool is_aligned = !residue.may_lie_within(-last_byte, -1) &&
                            !residue_of(overlay.size - start).may_lie_within(1, last_byte);
    return {select(inside, written, is_aligned ? untouched : select(outside, untouched, approximate(shape)))};
}

} // namespace gradus::verifier
