#include "prob/network/batch.h"

#include "runtime/include/gradus/random.h"

#include <algorithm>
#include <thread>

namespace gradus::prob {
namespace {

using Operands = std::array<const Word*, 3>;

/// Of one batch, so that its rows stay in the cache.
constexpr size_t words_at_hand = 32 << 10;
constexpr uint64_t cost_worth_a_thread = 400'000;

uint64_t cost_of(const Node& node) {
    if (node.op == Op::Draw)
        return node.law() >= ir::Law::Gaussian ? 20 : 4;
    return node.op == Op::Math ? 10 : 1;
}

template <Op Operation>
void compute_each(Kind kind, const Operands& operands, std::span<Word> result) {
    const auto [a, b, c] = operands;
    constexpr unsigned arity = arity_of(Operation);
    for (size_t i = 0; i < result.size(); ++i)
        result[i] = compute(Operation, kind, a[i], arity > 1 ? b[i] : 0, arity > 2 ? c[i] : 0);
}

/// A run's draw depends on nothing but the run's seed and the draw's number, so it is the same in any slice.
template <gr_law Law>
void draw_each(Word number, const Word* seeds, const Operands& operands, std::span<Word> result) {
    for (size_t i = 0; i < result.size(); ++i) {
        const gr_bits key = gr_key(seeds[i], number);
        if constexpr (Law == GR_UNIFORM_INT) {
            const auto low = static_cast<double>(as_signed(operands[0][i]));
            const auto high = static_cast<double>(as_signed(operands[1][i]));
            result[i] = static_cast<int64_t>(gr_value(Law, key, low, std::max(low, high)));
        } else if constexpr (Law == GR_BERNOULLI) {
            result[i] = gr_value(Law, key, as_float(operands[0][i]), 0) != 0;
        } else {
            result[i] = word_of(gr_value(Law, key, Law == GR_EXPONENTIAL ? 1 : 0, 1));
        }
    }
}

/// Moves a number between 0 and 1 towards the nearer end, or with a power below 1 away from it.
double towards_end(double x, double power) {
    const double distance = std::pow(2 * std::min(x, 1 - x), power) / 2;
    return x < 0.5 ? distance : 1 - distance;
}

void spread_draws(const Node& node, double spread, const Word* seeds, const Operands& operands,
                  std::span<Word> result) {
    for (size_t i = 0; i < result.size(); ++i) {
        const double value = as_float(result[i]);
        if (node.law() == ir::Law::Bernoulli)
            result[i] =
                gr_unit(gr_key(seeds[i], node.detail)) < towards_end(as_float(operands[0][i]), 1 / spread);
        else if (node.law() == ir::Law::Uniform)
            result[i] = word_of(std::clamp(towards_end(value, spread), gr_unit(0), gr_unit(UINT64_MAX)));
        else if (node.is_continuous_draw() && std::fabs(value * spread) < 0.95 * node.range.high)
            result[i] = word_of(value * spread);
    }
}

void evaluate_node(const Node& node, double spread, const Word* seeds, const Operands& operands,
                   std::span<Word> result) {
    static constexpr std::array draws = {draw_each<GR_BERNOULLI>,   draw_each<GR_UNIFORM_INT>,
                                         draw_each<GR_UNIFORM>,     draw_each<GR_GAUSSIAN>,
                                         draw_each<GR_EXPONENTIAL>, draw_each<GR_LAPLACE>};
    if (node.op != Op::Draw || node.law() == ir::Law::Choice)
        return compute_all(node, operands, result);
    draws[node.law_number - GR_BERNOULLI](node.detail, seeds, operands, result);
    if (spread > 1)
        spread_draws(node, spread, seeds, operands, result);
}

} // namespace

void compute_all(const Node& node, const Operands& operands, std::span<Word> result) {
#define GRADUS_KERNEL(name, arity) compute_each<Op::name>,
    static constexpr std::array kernels = {GRADUS_OPERATIONS(GRADUS_KERNEL)};
#undef GRADUS_KERNEL
    if (node.op < Op::Math)
        return kernels[static_cast<size_t>(node.op)](node.kind, operands, result);
    if (node.op != Op::Math)
        return std::fill(result.begin(), result.end(), node.op == Op::Constant ? node.detail : 0);
    for (size_t i = 0; i < result.size(); ++i)
        result[i] = compute(node.function(), operands[0][i], node.arity > 1 ? operands[1][i] : 0);
}

std::vector<Word> evaluate(std::span<const Node> nodes, uint64_t run_seed, double spread) {
    std::vector<Word> values(nodes.size());
    for (size_t id = 0; id < nodes.size(); ++id) {
        const auto& [a, b, c] = nodes[id].operands;
        evaluate_node(nodes[id], spread, &run_seed, {&values[a], &values[b], &values[c]}, {&values[id], 1});
    }
    return values;
}

NetworkSampler::NetworkSampler(const Network& network, uint64_t seed, unsigned jobs, double spread)
    : network_(network), seed_(seed), jobs_(jobs), spread_(spread), rows_(network.nodes.size()) {
    std::vector<NodeId> uses = last_uses(network);
    std::vector<uint32_t> spare;
    for (NodeId id = 0; id < rows_.size(); ++id) {
        const Node& node = network.nodes[id];
        cost_ += cost_of(node);
        // A kernel whose result overlaps an operand is not vectorised.
        if (spare.empty())
            spare.push_back(row_count_++);
        rows_[id] = spare.back();
        spare.pop_back();
        for (const NodeId input : node.inputs())
            if (uses[input] == id) {
                uses[input] = 0; // It may be two of the operands.
                spare.push_back(rows_[input]);
            }
    }
    lanes_ = std::clamp<size_t>(words_at_hand / row_count_, 8, 256);
}

std::pair<size_t, size_t> NetworkSampler::batch_sizes() const {
    return {16, std::max<size_t>(32 * cost_worth_a_thread / cost_, lanes_) * jobs_};
}

bool NetworkSampler::run(uint64_t first, std::span<Outcome> outcomes) {
    const size_t shares = std::clamp<size_t>(outcomes.size() * cost_ / cost_worth_a_thread, 1, jobs_);
    const size_t share = (outcomes.size() + shares - 1) / shares;
    std::vector<std::jthread> helpers;
    for (; outcomes.size() > share; outcomes = outcomes.subspan(share), first += share)
        helpers.emplace_back([=, this] { run_on_this_thread(first, outcomes.first(share)); });
    run_on_this_thread(first, outcomes);
    return true;
}

void NetworkSampler::run_on_this_thread(uint64_t first, std::span<Outcome> outcomes) const {
    const size_t width = std::min(lanes_, outcomes.size());
    std::vector<Word> table(row_count_ * width);
    std::vector<Word> seeds(width);
    const auto row = [&](NodeId id) { return &table[rows_[id] * width]; };
    for (size_t done = 0; done < outcomes.size(); done += width) {
        const size_t lanes = std::min(width, outcomes.size() - done);
        for (size_t lane = 0; lane < lanes; ++lane)
            seeds[lane] = seed_of_run(seed_, first + done + lane);
        for (NodeId id = 0; id < rows_.size(); ++id) {
            const Node& node = network_.nodes[id];
            const auto& [a, b, c] = node.operands;
            evaluate_node(node, spread_, seeds.data(), {row(a), row(b), row(c)}, {row(id), lanes});
        }
        for (size_t lane = 0; lane < lanes; ++lane) {
            const auto is = [&](Root root) { return row(network_.roots[root])[lane] != 0; };
            outcomes[done + lane] = outcome_from(is);
        }
    }
}

} // namespace gradus::prob
