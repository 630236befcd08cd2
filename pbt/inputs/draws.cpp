#include "pbt/inputs/draws.h"

#include <algorithm>
#include <cmath>

namespace gradus::pbt::inputs {
namespace {

constexpr Number largest_tame_number = 1'000;
constexpr Number longest_length = 300;

} // namespace

Draws::Draws(Dice& dice, unsigned size, const Landmarks& landmarks, bool may_be_wild)
    : dice(dice), size(size), landmarks_(landmarks), may_be_wild_(may_be_wild),
      is_wild_(may_be_wild && dice.percent(35)), has_negatives_(dice.percent(40)),
      spread_(1 + between(size / 2, dice.percent(25) ? 8 * size : 2 * size)),
      kinship_(dice.pick({15, 40, 85})), are_bytes_text_(dice.percent(60)),
      phrases_(dice, size, landmarks, may_be_wild) {
    for (const double each : landmarks.reals)
        exact_reals_.insert({{from_real(each), each}, {from_real(-each), -each}});
}

Number Draws::between(Number low, Number high) {
    const Number drawn = Number{dice.number() >> 8} << 64 | dice.number();
    return low + drawn % (high - low + 1);
}

Number Draws::landmark() {
    const Number value = landmarks_.integers.empty() ? 0 : dice.pick(landmarks_.integers);
    return may_be_wild_ || magnitude(value) <= largest_tame_number ? value : 0;
}

Number Draws::small() {
    return between(has_negatives_ ? -spread_ : 0, spread_);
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

Number Draws::integer(const Slot& slot, const Interval& range) {
    std::vector<Number> named;
    for (const auto& [name, value] : slot.type->enumerators)
        if (range.contains(to_number(value)))
            named.push_back(to_number(value));
    if (!named.empty())
        return dice.pick(named);
    if (range.high - range.low < 4)
        return between(range.low, range.high);
    if (slot.is_byte() && dice.percent(slot.is_character() ? 90 : 20))
        return slot.wrapped(phrases_.letter());
    const Number step = dice.percent(65) ? 0 : dice.pick({-1, 1});
    if (is_wild_ && dice.percent(40))
        return wild(range);
    if (!integers_.empty() && dice.percent(35))
        return dice.pick(integers_) + step;
    if (dice.percent(12))
        return landmark() + step;
    if (range.high - range.low <= largest_tame_number && dice.percent(30))
        return between(range.low, range.high);
    return small();
}

/// The value itself, its neighbour, or one at some distance. A constant of the code may be a tolerance.
double Draws::near(double value, const Slot& slot) {
    if (dice.percent(45))
        return value;
    const double sign = dice.pick({-1, 1});
    if (value != 0 && dice.percent(25))
        return slot.type->size == 4
                   ? std::nextafter(static_cast<float>(value), static_cast<float>(sign * INFINITY))
                   : std::nextafter(value, sign * INFINITY);
    if (landmarks_.reals.empty() || dice.percent(50))
        return value + sign / std::pow(10, dice.below(slot.type->size == 4 ? 7 : 16));
    const double share = dice.pick({0.5, 0.75, 1.0, 1.0, 2.0});
    return value + sign * share * dice.pick(landmarks_.reals);
}

double Draws::real(const Slot& slot, const Interval& range) {
    if (!reals_.empty() && dice.percent(kinship_))
        return near(dice.pick(reals_), slot);
    if (is_wild_ && dice.percent(40))
        return static_cast<double>(wild({range.low / float_unit, range.high / float_unit}));
    if (dice.percent(30)) {
        const double constant = landmarks_.reals.empty() || dice.percent(20) ? static_cast<double>(landmark())
                                                                             : dice.pick(landmarks_.reals);
        return near(dice.percent(15) ? -constant : constant, slot);
    }
    if (range.high - range.low <= largest_tame_number * float_unit && dice.percent(30))
        return to_real(between(range.low, range.high));
    // Tenths bring errors of rounding, and eighths none.
    const int parts = dice.pick({1, 1, 8, 10});
    const Number whole = small();
    return static_cast<double>(whole * parts + dice.below(parts)) / parts;
}

Number Draws::number(const Slot& slot, const Interval& range) {
    if (!slot.is_float())
        return fit(integer(slot, range), range, 1);
    const double drawn = slot.rounded(real(slot, range));
    exact_reals_.try_emplace(from_real(drawn), drawn);
    return fit(from_real(drawn), range, float_unit);
}

Value Draws::value(const Slot& slot) {
    Value drawn;
    if (slot.is_float()) {
        const double limit = may_be_wild_ ? largest_real : static_cast<double>(largest_tame_number);
        drawn = slot.rounded(std::clamp(real(slot, slot.range()), -limit, limit));
    } else {
        drawn = number(slot, slot.range());
    }
    remember(drawn);
    return drawn;
}

Number Draws::length(const Interval& range, bool may_be_of_text) {
    if (may_be_of_text && dice.percent(65))
        return range.nearest(phrases_.plan());
    if (may_be_wild_ && dice.percent(2))
        return range.nearest(-1);
    if (const Number constant = landmark() + dice.between(-1, 1);
        dice.percent(may_be_of_text ? 25 : 8) && constant >= 0 && constant <= longest_length)
        return range.nearest(constant);
    if (is_wild_ && dice.percent(8))
        return range.nearest(between(0, std::min<Number>(Number{size} * size, longest_length)));
    return fit(between(0, size), range, 1);
}

std::map<Position, Number> Draws::texts(const std::map<Position, Slot>& slots) {
    const auto ends_row = [](const auto& one, const auto& next) {
        return !one.second.is_byte() || !next.second.is_byte() || next.first != one.first + 8 ||
               next.second.is_in_string != one.second.is_in_string;
    };
    std::map<Position, Number> values;
    for (auto each = slots.begin(); each != slots.end();) {
        const auto end = std::ranges::next(std::adjacent_find(each, slots.end(), ends_row), 1, slots.end());
        const Slot& first = each->second;
        const auto count = static_cast<size_t>(std::distance(each, end));
        if (first.is_character() || (count > 1 && are_bytes_text_)) {
            for (const char byte : phrases_.take(count, first.is_in_string)) {
                values[each->first] = each->second.wrapped(byte);
                ++each;
            }
        }
        each = end;
    }
    return values;
}

Value Draws::value_of(const Slot& slot, Number number) const {
    if (!slot.is_float())
        return number;
    const auto exact = exact_reals_.find(number);
    return slot.rounded(exact != exact_reals_.end() ? exact->second : to_real(number));
}

void Draws::remember(const Value& value) {
    if (const double* real = std::get_if<double>(&value))
        reals_.push_back(*real);
    else
        integers_.push_back(std::get<Number>(value));
}

} // namespace gradus::pbt::inputs
