#include "static/pcsp/decimation.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/range/iterator_range_core.hpp>

#include <cmath>
#include <numeric>

namespace gradus::pcsp {
namespace {

constexpr unsigned sweep_limit = 60;
/// Surveys have settled when none changes by more, and they say nothing when no bias is greater.
constexpr double survey_tolerance = 0.01;

/// Between a clause and a variable in it.
struct Link {
    bool is_positive = false;
    double survey = 0; ///< How likely the clause is to depend on this variable alone.
};

/// The variables come first among its vertices, and then the clauses.
using FactorGraph =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property, Link>;

/// How likely the clauses of a variable, but for one, are to force it each way. They never force both.
Bias bias_without(const FactorGraph& graph, size_t variable, size_t clause) {
    double may_be_false = 1;
    double may_be_true = 1;
    for (const auto edge : boost::make_iterator_range(out_edges(variable, graph)))
        if (target(edge, graph) != clause)
            (graph[edge].is_positive ? may_be_false : may_be_true) *= 1 - graph[edge].survey;
    const double consistent = may_be_true + may_be_false - may_be_true * may_be_false;
    if (consistent <= 0)
        return {0.5, 0.5};
    return {(1 - may_be_false) * may_be_true / consistent, (1 - may_be_true) * may_be_false / consistent};
}

/// Gives the greatest change.
double update_surveys(FactorGraph& graph, size_t clause) {
    const auto edges = boost::make_iterator_range(out_edges(clause, graph));
    std::vector<double> forced_against;
    for (const auto edge : edges) {
        const Bias bias = bias_without(graph, target(edge, graph), clause);
        forced_against.push_back(graph[edge].is_positive ? bias.to_false : bias.to_true);
    }
    double change = 0;
    size_t position = 0;
    for (const auto edge : edges) {
        double survey = 1;
        for (size_t other = 0; other < forced_against.size(); ++other)
            survey *= other == position ? 1 : forced_against[other];
        change = std::max(change, std::abs(survey - std::exchange(graph[edge].survey, survey)));
        ++position;
    }
    return change;
}

std::vector<uint32_t> shuffled_numbers(size_t count, Random& random) {
    std::vector<uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    for (size_t left = count; left > 1; --left)
        std::swap(numbers[left - 1], numbers[random() % left]);
    return numbers;
}

std::optional<Literal> most_biased(const std::vector<Bias>& biases) {
    const auto strength = [](const Bias& bias) { return std::abs(bias.to_true - bias.to_false); };
    const auto most = std::ranges::max_element(biases, {}, strength);
    if (strength(*most) <= survey_tolerance)
        return std::nullopt;
    return Literal{static_cast<uint32_t>(most - biases.begin()), most->to_true > most->to_false};
}

/// One that satisfies many clauses, with some chance in it.
Literal commonest_literal(const Cnf& cnf, Random& random) {
    std::vector<std::array<unsigned, 2>> counts(cnf.variables);
    for (const Disjunction& clause : cnf.clauses)
        for (const Literal literal : clause)
            ++counts[literal.variable][literal.is_positive ? 1 : 0];
    std::pair<double, Literal> best = {0, cnf.clauses[0][0]};
    for (uint32_t variable = 0; variable < cnf.variables; ++variable)
        for (const bool sign : {false, true})
            if (const double score = counts[variable][sign ? 1 : 0] * random_share(random);
                score > best.first)
                best = {score, {variable, sign}};
    return best.second;
}

std::vector<Assignment> enumerate(Cnf cnf, size_t count,
                                  const std::function<std::optional<Assignment>(const Cnf&)>& next) {
    std::vector<Assignment> solutions;
    while (solutions.size() < count) {
        std::optional<Assignment> solution = next(cnf);
        if (!solution)
            break;
        Disjunction& differs = cnf.clauses.emplace_back();
        for (uint32_t variable = 0; variable < cnf.variables; ++variable)
            if (const std::optional<bool> value = (*solution)[variable])
                differs.push_back({variable, !*value});
        solutions.push_back(std::move(*solution));
    }
    return solutions;
}

} // namespace

std::optional<std::vector<Bias>> propagate_surveys(const Cnf& cnf, Random& random, const Spend& spend) {
    FactorGraph graph(cnf.variables + cnf.clauses.size());
    for (size_t i = 0; i < cnf.clauses.size(); ++i)
        for (const Literal literal : cnf.clauses[i])
            add_edge(cnf.variables + i, literal.variable, {literal.is_positive, random_share(random)}, graph);
    for (unsigned sweep = 0; sweep < sweep_limit; ++sweep) {
        spend(num_edges(graph));
        double change = 0;
        for (const uint32_t clause : shuffled_numbers(cnf.clauses.size(), random))
            change = std::max(change, update_surveys(graph, cnf.variables + clause));
        if (change >= survey_tolerance)
            continue;
        std::vector<Bias> biases(cnf.variables);
        for (size_t variable = 0; variable < cnf.variables; ++variable)
            biases[variable] = bias_without(graph, variable, FactorGraph::null_vertex());
        return biases;
    }
    return std::nullopt;
}

std::vector<Assignment> decimate(Cnf cnf, size_t count, Random& random, const Spend& spend) {
    return enumerate(std::move(cnf), count, [&](const Cnf& problem) {
        // Once the surveys say nothing, what is left is loose enough for a greedy choice.
        bool trusts_surveys = true;
        const auto choose = [&](const Cnf& rest) -> std::optional<Literal> {
            if (rest.clauses.empty())
                return std::nullopt;
            const auto biases = trusts_surveys ? propagate_surveys(rest, random, spend) : std::nullopt;
            const std::optional<Literal> biased = biases ? most_biased(*biases) : std::nullopt;
            trusts_surveys = biased.has_value();
            return biased ? *biased : commonest_literal(rest, random);
        };
        std::optional<Assignment> solution = search(problem, choose, spend).solution;
        if (solution)
            drop_dont_cares(problem, *solution, shuffled_numbers(problem.variables, random));
        return solution;
    });
}

std::vector<Assignment> enumerate_plainly(Cnf cnf, size_t count, const Spend& spend) {
    return enumerate(std::move(cnf), count,
                     [&](const Cnf& problem) { return search(problem, choose_least, spend).solution; });
}

} // namespace gradus::pcsp
