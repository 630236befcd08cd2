// A sum of draws that is only compared can be replaced by its quantile, which is uniform. Each comparison is
// then true on one side of a window of quantiles, and false on the other. Inside the window, where rounding
// or an approximation could decide it, the run counts as cut short.
#include "prob/exact/discretise.h"

#include "prob/exact/distribution.h"
#include "prob/network/builder.h"
#include "prob/network/range.h"

#include <algorithm>
#include <set>

namespace gradus::prob {
namespace {

constexpr unsigned long_sum = 16;
constexpr size_t most_splits = 12;
constexpr double most_cases = 256;
/// Wider windows would rarely leave a claim decided.
constexpr long double widest_approximation = 0.2L;

struct NotLinear {};

/// Whether each node is one of those that must go: a continuous draw, a long sum, or computed from those.
std::vector<bool> find_smooth(const Network& network, bool collapses_sums) {
    std::vector<bool> is_smooth(network.nodes.size());
    std::vector<unsigned> lengths(network.nodes.size());
    for (NodeId id = 0; id < network.nodes.size(); ++id) {
        const Node& node = network.nodes[id];
        const auto& [a, b, c] = node.operands;
        if (node.op == Op::Add || node.op == Op::Subtract || node.op == Op::FloatAdd ||
            node.op == Op::FloatSubtract)
            lengths[id] = std::max(lengths[a], lengths[b]) + 1;
        const bool reads_smooth =
            std::ranges::any_of(node.inputs(), [&](NodeId each) { return is_smooth[each]; });
        if (reads_smooth && (node.op >= Op::Math || node.op == Op::Truncate))
            throw NotLinear();
        is_smooth[id] = node.is_continuous_draw() || (collapses_sums && lengths[id] >= long_sum) ||
                        (reads_smooth && !is_comparison(node.op));
    }
    return is_smooth;
}

class Discretiser {
public:
    Discretiser(const Network& network, bool collapses_sums, uint64_t budget)
        : network_(network), is_smooth_(find_smooth(network, collapses_sums)),
          lineariser_(network, collapses_sums), budget_(budget), values_(network.nodes.size()) {}

    Discretised run() && {
        Value is_open = no;
        for (NodeId id = 0; id < values_.size(); ++id) {
            const Node& node = network_.nodes[id];
            if (is_smooth_[id])
                continue;
            if (std::ranges::any_of(node.inputs(), [&](NodeId input) { return is_smooth_[input]; })) {
                const Truth truth = compare(node, {});
                values_[id] = truth.value;
                is_open = builder_.either(is_open, truth.is_open);
            } else {
                std::array<Value, 3> operands = {};
                std::ranges::transform(node.inputs(), operands.begin(),
                                       [&](NodeId input) { return values_[input]; });
                values_[id] = builder_.copy(node, operands);
            }
        }
        std::array<Value, root_count> roots = {};
        std::ranges::transform(network_.roots, roots.begin(), [&](NodeId root) { return value_at(root); });
        roots[CutShort] = builder_.either(roots[CutShort], is_open);
        return finish(builder_.network(roots));
    }

private:
    struct Truth {
        Value value, is_open = no;
    };

    struct Sum {
        std::vector<Term> terms; ///< The first has the weight 1.
        SumDistribution distribution;
        Value quantile;
        std::set<double> cuts;
    };

    [[nodiscard]] Value value_at(NodeId id) const {
        if (is_smooth_[id])
            throw NotLinear();
        return values_[id];
    }

    Discretised finish(Network network) {
        std::set<Word> absorbed;
        for (const auto& [draw, sum] : sum_of_draw_)
            absorbed.insert(network_.nodes[draw].detail);
        for (const Node& node : network.nodes)
            if (node.op == Op::Draw && absorbed.contains(node.detail))
                throw NotLinear();
        Discretised result{std::move(network)};
        for (const Sum& sum : sums_) {
            result.network.cuts.emplace_back(sum.cuts.begin(), sum.cuts.end());
            result.uses_central_limit |= sum.distribution.approximation() > 0;
        }
        return result;
    }

    Truth compare(const Node& comparison, const Assumptions& assumptions) {
        // A negative word would stand for a large number.
        if (comparison.kind == Kind::U64 && !std::ranges::all_of(comparison.inputs(), [&](NodeId id) {
                return fits(network_.nodes[id].range, Kind::U64);
            }))
            throw NotLinear();
        LinearForm form = lineariser_.difference(comparison.operands[0], comparison.operands[1], assumptions);
        if (lineariser_.work() > budget_ || assumptions.size() > most_splits ||
            !std::isfinite(form.constant + form.error))
            throw NotLinear();
        if (form.obstacle)
            return split(comparison, assumptions, *form.obstacle);
        if (!form.terms.empty())
            return compare_sum(comparison.op, std::move(form));
        // With no error, the difference is that of two constants.
        if (form.error > 0 && std::fabs(form.constant) <= form.error)
            return {no, yes};
        const bool is_strict = comparison.op == Op::Less || comparison.op == Op::FloatLess;
        return {{form.constant == 0 ? !is_strict : form.constant < 0 && !is_equality(comparison.op)}};
    }

    static bool is_equality(Op op) { return op == Op::Equal || op == Op::FloatEqual; }

    Truth choose(Value condition, const Truth& a, const Truth& b) {
        return {builder_.select(Kind::Bool, condition, a.value, b.value),
                builder_.select(Kind::Bool, condition, a.is_open, b.is_open)};
    }

    Truth split(const Node& comparison, const Assumptions& assumptions, const Term& obstacle) {
        const Node& node = network_.nodes[obstacle.node];
        const auto assuming = [&](const Assumption& assumption) {
            Assumptions more = assumptions;
            more[obstacle.node] = assumption;
            return compare(comparison, more);
        };
        const auto& [a, b, c] = node.operands;
        if (node.op == Op::Select) {
            const Truth if_true = assuming({b});
            return choose(value_at(a), if_true, assuming({c}));
        }
        // |x| is the greater of x and -x.
        if (node.op == Op::Abs && !is_equality(comparison.op)) {
            const Truth upper = assuming({a, 1});
            const Truth lower = assuming({a, -1});
            return {
                builder_.apply(obstacle.weight > 0 ? Op::And : Op::Or, Kind::Bool, upper.value, lower.value),
                builder_.either(upper.is_open, lower.is_open)};
        }
        if (is_float(node.result_kind()) || !fits(node.range, Kind::I64) ||
            node.range.high - node.range.low >= most_cases)
            throw NotLinear();
        const Value integer = value_at(obstacle.node);
        Truth truth = assuming({.factor = node.range.low});
        for (auto each = static_cast<int64_t>(node.range.high); each > static_cast<int64_t>(node.range.low);
             --each)
            truth = choose(builder_.apply(Op::Equal, Kind::I64, integer, {static_cast<Word>(each)}),
                           assuming({.factor = static_cast<double>(each)}), truth);
        return truth;
    }

    /// The sum that these terms are, and the most by which they differ from it.
    std::pair<Sum*, long double> sum_like(std::vector<Term> terms) {
        const auto known = sum_of_draw_.find(terms.front().node);
        if (known == sum_of_draw_.end()) {
            const SumDistribution distribution(network_, terms);
            const auto is_new = [&](const Term& term) {
                return sum_of_draw_.emplace(term.node, sums_.size()).second;
            };
            if (!(distribution.approximation() < widest_approximation) || !std::ranges::all_of(terms, is_new))
                throw NotLinear();
            const Value quantile = builder_.quantile(sums_.size());
            return {&sums_.emplace_back(Sum{std::move(terms), distribution, quantile}), 0};
        }
        Sum& sum = sums_[known->second];
        if (!std::ranges::equal(terms, sum.terms, {}, &Term::node, &Term::node))
            throw NotLinear();
        long double distance = 0;
        for (size_t i = 0; i < terms.size(); ++i)
            distance += std::fabs(terms[i].weight - sum.terms[i].weight) *
                        network_.nodes[terms[i].node].range.magnitude();
        return {&sum, distance};
    }

    Value is_under(Sum& sum, double cut) {
        if (cut <= 0 || cut >= 1)
            return {cut >= 1};
        sum.cuts.insert(cut);
        return builder_.apply(Op::FloatLess, Kind::F64, sum.quantile, known(cut));
    }

    Truth compare_sum(Op op, LinearForm form) {
        const long double scale = form.terms.front().weight;
        for (Term& term : form.terms)
            term.weight /= scale;
        const auto [sum, distance] = sum_like(std::move(form.terms));
        const long double threshold = -form.constant / scale;
        const long double margin = form.error / std::fabs(scale) + distance;
        if (!std::isfinite(threshold + margin))
            throw NotLinear();
        const Value is_below = is_under(*sum, sum->distribution.least_below(threshold - margin));
        const Value is_above =
            builder_.negation(is_under(*sum, sum->distribution.most_below(threshold + margin)));
        return {is_equality(op) ? no
                : scale > 0     ? is_below
                                : is_above,
                builder_.negation(builder_.either(is_below, is_above))};
    }

    const Network& network_;
    std::vector<bool> is_smooth_;
    Lineariser lineariser_;
    uint64_t budget_;
    Builder builder_;
    std::vector<Value> values_;
    std::deque<Sum> sums_;
    std::map<NodeId, size_t> sum_of_draw_;
};

} // namespace

std::optional<Discretised> discretise(const Network& network, bool collapses_sums, uint64_t budget) {
    try {
        return Discretiser(network, collapses_sums, budget).run();
    } catch (const NotLinear&) {
        return std::nullopt;
    }
}

} // namespace gradus::prob
