// A sequential test of the mean of a quantity that is never negative.
#pragma once

#include "prob/sequential_test.h"

#include <algorithm>
#include <array>
#include <vector>

namespace gradus::bounds {

/// A coin with the chance min(X, top) / top has a mean that bounds that of X from below, and equals it if X
/// never exceeds the top.
class MeanTest {
public:
    MeanTest(double limit, bool is_probability, double risk) {
        if (is_probability)
            tests_.emplace_back(1, prob::SequentialTest(limit, risk));
        else
            for (const double factor : cut_offs)
                tests_.emplace_back(factor * limit, prob::SequentialTest(1 / factor, risk / cut_offs.size()));
    }

    void observe(double value, double uniform) {
        largest_ = std::max(largest_, value);
        for (auto& [top, test] : tests_)
            test.observe(uniform * top < value);
    }

    /// Below holds only of values like those that were seen.
    [[nodiscard]] prob::Decision decision() const {
        prob::Decision found = prob::Decision::Open;
        for (const auto& [top, test] : tests_)
            if (const prob::Decision each = test.decision(); each == prob::Decision::AtLeast)
                return each;
            else if (each == prob::Decision::Below && largest_ <= top)
                found = each;
        return found;
    }

private:
    /// The quantity is cut off at each of these multiples of the limit.
    static constexpr std::array cut_offs = {2.0, 8.0, 64.0, 4096.0};

    std::vector<std::pair<double, prob::SequentialTest>> tests_;
    double largest_ = 0;
};

} // namespace gradus::bounds
