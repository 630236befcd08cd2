#include "pbt/inputs/draws.h"

#include <algorithm>
#include <string_view>

namespace gradus::pbt::inputs {
namespace {

constexpr Number largest_tame_number = 1'000;
constexpr Number longest_length = 300;

} // namespace

Draws::Draws(Dice& dice, unsigned size, const std::vector<Number>& landmarks, bool may_be_wild)
    : dice(dice), size(size), landmarks_(landmarks), may_be_wild_(may_be_wild),
      is_wild_(may_be_wild && dice.percent(35)), has_negatives_(dice.percent(40)),
      spread_(1 + between(size / 2, dice.percent(25) ? 8 * size : 2 * size)) {
    static constexpr std::string_view common = "abcxyzABZ0129 ", rare = "\t\n,.-+_/\\\"'%:=()[]{}#";
    for (int count = dice.between(1, 6); count > 0; --count) {
        const Number mentioned = landmark();
        alphabet_.push_back(dice.percent(50) && mentioned >= '\t' && mentioned <= '~'
                                ? mentioned
                                : dice.pick(dice.percent(75) ? common : rare));
    }
}

Number Draws::between(Number low, Number high) {
    const Number drawn = Number{dice.number() >> 8} << 64 | dice.number();
    return low + drawn % (high - low + 1);
}

Number Draws::landmark() {
    const Number value = landmarks_.empty() ? 0 : dice.pick(landmarks_);
    return may_be_wild_ || magnitude(value) <= largest_tame_number ? value : 0;
}

/// A value that is out of range goes near the closer end, and not always to the end itself.
Number Draws::fit(Number value, const Interval& range, Number unit) {
    if (range.contains(value))
        return value;
    if (range.high - range.low <= 2 * spread_ * unit)
        return between(range.low, range.high);
    const Number distance = dice.percent(30) ? 0 : between(0, spread_) * unit;
    return value < range.low ? range.low + distance : range.high - distance;
}

Number Draws::wild(const Interval& range) {
    const Number power = Number{1} << dice.between(3, range.high > INT32_MAX ? 63 : 31);
    const Number sign = dice.percent(25) ? -1 : 1;
    switch (dice.below(5)) {
    case 0:
        return range.low + dice.pick({0, 0, 1});
    case 1:
        return range.high - dice.pick({0, 0, 1});
    case 2:
        return sign * (power + dice.between(-1, 1));
    case 3:
        return sign * between(0, power);
    default:
        return between(range.low, range.high);
    }
}

Number Draws::number(const Slot& slot, const Interval& range) {
    std::vector<Number> named;
    for (const auto& [name, value] : slot.type->enumerators)
        if (range.contains(to_number(value)))
            named.push_back(to_number(value));
    if (!named.empty())
        return dice.pick(named);
    if (range.high - range.low < 4)
        return between(range.low, range.high);
    if (is_character(*slot.type) && dice.percent(90))
        return fit(character(), range, 1);
    const Number unit = slot.is_float() ? float_unit : 1;
    const std::vector<Number>& earlier = slot.is_float() ? floats_ : integers_;
    const Number step = dice.percent(65) ? 0 : dice.pick({-1, 1}) * unit;
    if (is_wild_ && dice.percent(40))
        return fit(slot.is_float() ? wild({range.low / unit, range.high / unit}) * unit : wild(range), range,
                   unit);
    if (!earlier.empty() && dice.percent(35))
        return fit(dice.pick(earlier) + step, range, unit);
    if (dice.percent(12))
        return fit(std::clamp(landmark(), -unbounded / unit, unbounded / unit) * unit + step, range, unit);
    if (range.high - range.low <= largest_tame_number * unit && dice.percent(30))
        return between(range.low, range.high);
    const Number fraction = slot.is_float() && dice.percent(50) ? between(0, 7) * unit / 8 : 0;
    return fit(between(has_negatives_ ? -spread_ : 0, spread_) * unit + fraction, range, unit);
}

Number Draws::length(const Interval& range) {
    if (may_be_wild_ && dice.percent(2))
        return range.nearest(-1);
    if (const Number near = landmark() + dice.between(-1, 1);
        dice.percent(8) && near >= 0 && near <= longest_length)
        return range.nearest(near);
    if (is_wild_ && dice.percent(8))
        return range.nearest(between(0, std::min<Number>(Number{size} * size, longest_length)));
    return fit(between(0, size), range, 1);
}

Number Draws::character() {
    if (is_wild_ && dice.percent(5))
        return static_cast<signed char>(dice.between(1, 255));
    return dice.pick(alphabet_);
}

void Draws::remember(const Slot& slot, Number value) {
    (slot.is_float() ? floats_ : integers_).push_back(value);
}

Number simplest(const Slot& slot, bool is_in_string) {
    return is_in_string && slot.width() == 8 ? 'a' : 0;
}

} // namespace gradus::pbt::inputs
