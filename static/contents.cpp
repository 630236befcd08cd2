#include "static/contents.h"

#include "ir/overloaded.h"

namespace gradus::verifier {
namespace {

/// A read that may be of more earlier writes than this is not modelled, which keeps terms linear in size.
constexpr unsigned open_overlay_limit = 24;
/// Likewise for the earlier reads of unknown bytes that one read may be equal to.
constexpr size_t related_reading_limit = 48;

Integer power_of_256(uint64_t bytes) {
    return Integer(1) << (8 * bytes);
}

Term reinterpret(Term value, bool is_signed, Shape shape) {
    return is_signed == shape.is_signed ? value : wrap(value, shape.range());
}

} // namespace

Contents ContentsStore::slice(Contents source, Term start) {
    if (start == terms_.number(0))
        return source;
    if (const auto* inner = std::get_if<ContentsNode::Slice>(&source->node))
        return slice(inner->source, inner->start + start);
    return make(ContentsNode::Slice{source, start});
}

Contents ContentsStore::overlay(Contents under, Term offset, Term size, Contents over) {
    // Putting back a part that was cut out changes nothing.
    const auto origin = [&](Contents contents) {
        const auto* part = std::get_if<ContentsNode::Slice>(&contents->node);
        return part != nullptr ? *part : ContentsNode::Slice{contents, terms_.number(0)};
    };
    if (origin(under).source == origin(over).source && origin(under).start + offset == origin(over).start)
        return under;
    return make(ContentsNode::Overlay{under, over, offset, size});
}

Contents ContentsStore::choice(Term condition, Contents if_true, Contents if_false) {
    if (condition.is_true() || if_true == if_false)
        return if_true;
    return condition.is_false() ? if_false
                                : make(ContentsNode::Choice{condition, if_true, if_false, nullptr});
}

Contents ContentsStore::choice(const Fork& fork, Contents if_true, Contents if_false) {
    return if_true == if_false ? if_true
                               : make(ContentsNode::Choice{fork.condition, if_true, if_false, &fork});
}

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
            contents->readings.emplace(key, Reading{reading.value, reading.bounds, offset, shape.is_signed})
                .first;
    }
    const Reading& reading = known->second;
    return reading.is_signed == shape.is_signed ? reading : Reading{wrap(reading.value, shape.range())};
}

ContentsStore::Reading ContentsStore::read_anew(Contents contents, Term offset, Shape shape) {
    return match(
        contents->node,
        [&](const ContentsNode::Unknown& unknown) {
            return Reading{read_unknown(contents, unknown.traits, offset, shape)};
        },
        [&](const ContentsNode::Zero&) { return Reading{terms_.number(0)}; },
        [&](const ContentsNode::Scalar& scalar) {
            if (shape.size == scalar.shape.size)
                return Reading{reinterpret(scalar.value, scalar.shape.is_signed, shape)};
            const Integer* skipped = offset.constant();
            if (skipped == nullptr || *skipped < 0 || *skipped >= scalar.shape.size)
                return Reading{approximate(shape)};
            return Reading{wrap(floor_divide(scalar.value, power_of_256(skipped->convert_to<uint64_t>())),
                                shape.range())};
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

Term ContentsStore::read_unknown(Contents contents, smt::SymbolTraits traits, Term offset, Shape shape) {
    std::vector<ContentsNode::Reading> related;
    for (const auto& [key, earlier] : contents->readings) {
        const uint64_t size = key.second;
        if (const std::optional<Integer> gap = distance(offset, earlier.offset))
            traits.is_approximate |= *gap < size && -*gap < shape.size;
        else if (size == shape.size && related.size() < related_reading_limit)
            related.push_back(earlier);
        else
            traits.is_approximate = true;
    }
    traits.is_address = shape.is_address;
    const Term value = terms_.symbol(shape.range(), traits);
    for (const ContentsNode::Reading& earlier : related)
        prover_.add_axiom(implies(equal(offset, earlier.offset),
                                  equal(value, reinterpret(earlier.value, earlier.is_signed, shape))));
    return value;
}

ContentsStore::Reading ContentsStore::read_overlay(Contents contents, const ContentsNode::Overlay& overlay,
                                                   Term offset, Shape shape) {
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
    if (outside.is_true())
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
    if (open_overlays_ == open_overlay_limit)
        return {approximate(shape)};
    ++open_overlays_;
    const Term written = inside.is_false() ? zero : read(overlay.over, start, shape).value;
    const Term untouched = read(overlay.under, offset, shape).value;
    --open_overlays_;
    const bool is_aligned =
        is_evidently_multiple(start, shape.size) && is_evidently_multiple(overlay.size, shape.size);
    return {select(inside, written, is_aligned ? untouched : select(outside, untouched, approximate(shape)))};
}

Snapshot* ContentsStore::choice(Term condition, Snapshot* if_true, Snapshot* if_false) {
    if (condition.is_true() || if_true == if_false)
        return if_true;
    return &snapshots_.emplace_back(
        Snapshot{.condition = condition, .if_true = if_true, .if_false = if_false});
}

Contents ContentsStore::bytes_in(Snapshot& snapshot, unsigned conjunct) {
    Contents& contents = snapshot.bytes[conjunct];
    if (contents == nullptr)
        contents = snapshot.if_true != nullptr
                       ? choice(snapshot.condition, bytes_in(*snapshot.if_true, conjunct),
                                bytes_in(*snapshot.if_false, conjunct))
                       : unknown();
    return contents;
}

Snapshot* ContentsStore::instance_in(Snapshot& snapshot, unsigned conjunct) {
    Snapshot*& inner = snapshot.instances[conjunct];
    if (inner == nullptr)
        inner = snapshot.if_true != nullptr
                    ? choice(snapshot.condition, instance_in(*snapshot.if_true, conjunct),
                             instance_in(*snapshot.if_false, conjunct))
                    : this->snapshot();
    return inner;
}

} // namespace gradus::verifier
