// Evaluates a network on many runs at once, a node at a time.
#pragma once

#include "prob/network/network.h"
#include "prob/sampler.h"

namespace gradus::prob {

/// Of a node that is not random. `result` may be one of the operands.
void compute_all(const Node& node, const std::array<const Word*, 3>& operands, std::span<Word> result);

/// The value of every node in the run with this seed. A `spread` above 1 makes the draws' rare values common.
/// The run is then still possible, but is no fair sample.
std::vector<Word> evaluate(std::span<const Node> nodes, uint64_t run_seed, double spread);

/// Of a run in which `is` tells the value of each root.
Outcome outcome_from(const auto& is) {
    return is(CutShort) || is(Strays) ? Outcome::Unknown
           : !is(Reached)             ? Outcome::NotReached
           : is(Holds)                ? Outcome::Holds
                                      : Outcome::Breaks;
}

class NetworkSampler : public Sampler {
public:
    /// The network has no Quantile, and outlives the sampler.
    NetworkSampler(const Network& network, uint64_t seed, unsigned jobs, double spread = 1);

    bool run(uint64_t first, std::span<Outcome> outcomes) override;
    [[nodiscard]] std::pair<size_t, size_t> batch_sizes() const override;

    /// Of one run, in units of about a nanosecond.
    [[nodiscard]] uint64_t cost() const { return cost_; }

private:
    void run_on_this_thread(uint64_t first, std::span<Outcome> outcomes) const;

    const Network& network_;
    uint64_t seed_;
    unsigned jobs_;
    double spread_;
    std::vector<uint32_t> rows_; ///< Where each node's values are. A row is used again once they are dead.
    size_t row_count_ = 0, lanes_ = 0;
    uint64_t cost_ = 12;
};

} // namespace gradus::prob
