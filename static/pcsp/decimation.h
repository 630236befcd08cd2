// Survey propagation (Braunstein, Mézard and Zecchina), and the decimation that it guides.
#pragma once

#include "static/pcsp/cnf.h"

#include <random>

namespace gradus::pcsp {

/// Its numbers are the same in every library, which those of the distributions are not.
using Random = std::mt19937_64;

/// In [0, 1).
inline double random_share(Random& random) {
    constexpr double unit = 0x1p-53;
    return static_cast<double>(random() >> 11) * unit;
}

/// The shares of the clusters of solutions in which a variable must be true, and must be false.
struct Bias {
    double to_true = 0, to_false = 0;
};

/// Passes surveys over the factor graph, from a random start, until they settle. Nothing if they do not.
std::optional<std::vector<Bias>> propagate_surveys(const Cnf& cnf, Random& random, const Spend& spend);

/// Up to `count` solutions without their don't-cares. Each contradicts all the others.
std::vector<Assignment> decimate(Cnf cnf, size_t count, Random& random, const Spend& spend);

/// Up to `count` solutions, each whole, as a plain search meets them.
std::vector<Assignment> enumerate_plainly(Cnf cnf, size_t count, const Spend& spend);

} // namespace gradus::pcsp
