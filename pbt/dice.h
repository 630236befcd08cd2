#pragma once

#include <rapidcheck/Random.h>

#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <stdexcept>

namespace gradus::pbt {

/// Random choices. They depend on the two numbers alone, so any machine can make any case of a campaign.
class Dice {
public:
    Dice(uint64_t seed, uint64_t stream) : random_(rc::Random::Key{seed, stream}) {}

    uint64_t number() { return random_.next(); }
    size_t below(size_t limit) { return number() % limit; }
    /// Both ends included.
    int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
    bool percent(double chance) { return static_cast<double>(below(1'000'000)) < chance * 10'000; }

    /// The choices must not be empty.
    template <class Range>
    auto pick(const Range& choices) {
        return *std::next(std::begin(choices), static_cast<ptrdiff_t>(below(std::size(choices))));
    }

    template <class T>
    T pick(std::initializer_list<T> choices) {
        return pick<std::initializer_list<T>>(choices);
    }

    /// One of the choices, in proportion to its member `weight`.
    template <class Range>
    auto weighted(const Range& choices) {
        size_t total = 0;
        for (const auto& choice : choices)
            total += choice.weight;
        size_t drawn = below(total);
        for (const auto& choice : choices) {
            if (drawn < choice.weight)
                return choice;
            drawn -= choice.weight;
        }
        throw std::logic_error("the weights do not add up");
    }

private:
    rc::Random random_;
};

} // namespace gradus::pbt
