#pragma once

#include "prob/sequential_test.h"

#include <memory>

namespace gradus::prob {

struct Survey;

/// What is known of the probability that a claim holds, given that it is reached.
struct Evidence {
    enum class Method { Exact, CentralLimit, Network, Compiled };
    Method method = Method::Exact;
    Interval probability;
    // Of the last two methods.
    uint64_t samples = 0; ///< The runs that reached the claim.
    uint64_t runs = 0;
    uint64_t seed = 0;
    double estimate = 0;

    std::shared_ptr<const Survey> survey; ///< If plots are wanted.
};

} // namespace gradus::prob
