// A test of a probability that may be looked at after every observation.
#pragma once

#include <cstdint>

namespace gradus::prob {

struct Interval {
    double low = 0, high = 1;
};

enum class Decision { Open, AtLeast, Below };

/// Robbins's beta-binomial mixture, with Jeffreys's prior. The likelihood of the observations, averaged over
/// the prior and divided by that under the true probability, is a martingale of mean 1. By Ville's inequality
/// it ever reaches 1 / `risk` with probability at most `risk`.
class SequentialTest {
public:
    SequentialTest(double threshold, double risk) : threshold_(threshold), risk_(risk) {}

    void observe(bool is_success) { ++(is_success ? successes_ : failures_); }

    /// On which side of the threshold the probability lies, once `interval` shows it.
    [[nodiscard]] Decision decision() const;
    /// With probability 1 - `risk`, all the intervals that the test ever gives hold the true probability.
    [[nodiscard]] Interval interval() const;

    [[nodiscard]] uint64_t observations() const { return successes_ + failures_; }
    /// The share of successes.
    [[nodiscard]] double estimate() const;

private:
    [[nodiscard]] bool excludes(double probability) const;

    double threshold_, risk_;
    uint64_t successes_ = 0, failures_ = 0;
};

} // namespace gradus::prob
