// Runs of a program, kept to be plotted. No verdict depends on them.
#pragma once

#include "ir/expression.h"

namespace gradus::prob {

struct Survey {
    /// The claim tests `quantity op value`.
    struct Bound {
        ir::BinaryOp op;
        double value;

        bool operator==(const Bound&) const = default;
    };
    struct Quantity {
        std::string name;
        std::vector<Bound> bounds;  ///< With none, it is a truth value.
        std::vector<double> values; ///< For each sample. NaN where the claim did not evaluate it.
    };

    double probability = 0, confidence = 0; ///< As claimed.
    uint64_t seed = 0;
    uint64_t runs = 0;
    uint64_t unfollowed_runs = 0; ///< It is not known whether these reach the claim.
    std::vector<bool> holds;      ///< For each sample: a run that reached the claim.
    std::vector<Quantity> quantities;
};

} // namespace gradus::prob
