// The random numbers of one input. Most are small, and many are equal or next to an earlier one.
#pragma once

#include "pbt/dice.h"
#include "pbt/inputs/layout.h"

namespace gradus::pbt::inputs {

class Draws {
public:
    /// `size` bounds the usual lengths and magnitudes. `landmarks` are numbers that the code speaks of. Only
    /// if `may_be_wild` are there any large ones.
    Draws(Dice& dice, unsigned size, const std::vector<Number>& landmarks, bool may_be_wild);

    Number number(const Slot& slot, const Interval& range);
    /// For a number that counts memory or steps.
    Number length(const Interval& range);
    /// Never 0.
    Number character();
    /// Later numbers may repeat this one.
    void remember(const Slot& slot, Number value);

    Dice& dice;
    const unsigned size;

private:
    Number between(Number low, Number high);
    Number fit(Number value, const Interval& range, Number unit);
    Number wild(const Interval& range);
    Number landmark();

    const std::vector<Number>& landmarks_;
    bool may_be_wild_, is_wild_, has_negatives_;
    Number spread_;
    std::vector<Number> integers_, floats_, alphabet_;
};

/// What a value of the slot shrinks towards.
Number simplest(const Slot& slot, bool is_in_string);

} // namespace gradus::pbt::inputs
