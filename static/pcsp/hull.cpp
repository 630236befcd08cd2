#include "static/pcsp/hull.h"

#include <algorithm>
#include <set>

namespace gradus::pcsp {
namespace {

/// After this many raises, a bound passes over the constants that are not its form's own.
constexpr unsigned patient_raises = 6;
constexpr size_t lattice_dimension_limit = 64;

} // namespace

Hull::Hull(const Unknown& unknown, std::span<const Form* const> forms, std::span<const Integer> constants,
           Integer period)
    : constants_(constants), period_(std::move(period)) {
    if (unknown.parameters.size() <= lattice_dimension_limit)
        lattice_.emplace(unknown.parameters);
    for (const Form* form : forms) {
        // A loop that runs while `i < n` ends with `i <= n`.
        std::set<Integer> up = {0};
        std::set<Integer> down = {0};
        for (const Integer& cut : form->cuts()) {
            up.insert({cut, cut + 1});
            down.insert({-cut - 1, -cut});
        }
        ranges_.push_back({form, {.stops = {up.begin(), up.end()}}, {.stops = {down.begin(), down.end()}}});
    }
}

smt::Interval Hull::Range::interval() const {
    return {down.value ? std::optional(-*down.value) : std::nullopt, up.value};
}

void Hull::raise(Ceiling& ceiling, const Integer& value) const {
    if (is_empty_) {
        ceiling.value = value;
        return;
    }
    if (!ceiling.value || value <= *ceiling.value)
        return;
    ceiling.value.reset();
    const auto stop_within = [&](std::span<const Integer> stops) {
        const auto stop = std::lower_bound(stops.begin(), stops.end(), value);
        if (stop != stops.end() && (!ceiling.value || *stop < *ceiling.value))
            ceiling.value = *stop;
    };
    stop_within(ceiling.stops);
    if (ceiling.raises++ < patient_raises)
        stop_within(constants_);
}

void Hull::add(const Point& point, const smt::Model& model) {
    if (lattice_) {
        lattice_->add(point);
        if (is_empty_ || !std::ranges::all_of(lattice_facts_, [&](Term fact) { return model.holds(fact); }))
            lattice_facts_ = lattice_->facts(period_);
    }
    for (Range& range : ranges_) {
        const Integer& value = model.value(range.form->term);
        raise(range.up, value);
        raise(range.down, -value);
    }
    is_empty_ = false;
    std::erase_if(ranges_, [](const Range& range) { return !range.up.value && !range.down.value; });
    update_facts();
}

void Hull::coarsen() {
    is_empty_ = false;
    if (lattice_facts_.empty())
        ranges_.clear();
    lattice_.reset();
    lattice_facts_.clear();
    update_facts();
}

void Hull::update_facts() {
    facts_ = lattice_facts_;
    std::unordered_map<uint32_t, smt::Interval> box;
    for (const Range& range : ranges_) {
        const Term form = range.form->term;
        smt::Interval interval = range.interval();
        if (range.form->kind == Form::Kind::Parameter) {
            box.emplace(form->id, intersection(interval, form->bounds));
        } else {
            const smt::Interval implied = smt::bounds_from_operands(*form, [&](Term operand) {
                const auto found = box.find(operand->id);
                return found != box.end() ? found->second : operand->bounds;
            });
            if (interval.low && implied.at_least(*interval.low))
                interval.low.reset();
            if (interval.high && implied.at_most(*interval.high))
                interval.high.reset();
        }
        const auto is_coordinate = [](Term part) {
            return part->op == Op::Symbol && !part->bounds.within({0, 1});
        };
        const bool is_affine = std::ranges::all_of(summands_in(form), is_coordinate);
        if (lattice_ && is_affine && range.interval().low == range.interval().high)
            continue;
        for (const Term bound : {within(form, {interval.low, {}}), within(form, {{}, interval.high})})
            if (!bound.is_true())
                facts_.push_back(bound);
    }
}

} // namespace gradus::pcsp
