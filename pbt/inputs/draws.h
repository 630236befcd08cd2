// The random values of one input. Most are small, and many are equal or next to an earlier one.
#pragma once

#include "pbt/inputs/input.h"
#include "pbt/inputs/phrases.h"

namespace gradus::pbt::inputs {

class Draws {
public:
    /// `size` bounds the usual lengths and magnitudes. Only if `may_be_wild` are there any large numbers.
    Draws(Dice& dice, unsigned size, const Landmarks& landmarks, bool may_be_wild);

    /// For an integer or a float that nothing constrains.
    Value value(const Slot& slot);
    Number number(const Slot& slot, const Interval& range);
    /// For a number that counts memory or steps.
    Number length(const Interval& range, bool may_be_of_text);
    /// Values for those of the slots that lie in a row of bytes and are to be a text.
    std::map<Position, Number> texts(const std::map<Position, Slot>& slots);

    /// What a number of the solver stands for. A float gets back the digits that it had as a constant or a
    /// draw.
    [[nodiscard]] Value value_of(const Slot& slot, Number number) const;
    /// Later values may repeat this one.
    void remember(const Value& value);

    Dice& dice;
    const unsigned size;

private:
    Number between(Number low, Number high);
    Number fit(Number value, const Interval& range, Number unit);
    Number wild(const Interval& range);
    Number landmark();
    Number small();
    Number integer(const Slot& slot, const Interval& range);
    double real(const Slot& slot, const Interval& range);
    double near(double value, const Slot& slot);

    const Landmarks& landmarks_;
    bool may_be_wild_, is_wild_, has_negatives_;
    Number spread_;
    int kinship_;         ///< How often a float is near an earlier one, in percent.
    bool are_bytes_text_; ///< Those that are neither plain `char` nor in a string. Or else they are numbers.
    Phrases phrases_;
    std::vector<Number> integers_;
    std::vector<double> reals_;
    std::map<Number, double> exact_reals_ = {{0, 0}};
};

} // namespace gradus::pbt::inputs
