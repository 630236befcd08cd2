#include "driver/page/claim_plots.h"

#include "driver/page/ranking.h"
#include "ir/print.h"
#include "plot/plot.h"
#include "prob/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace gradus::driver::page {
namespace {

using Method = prob::Evidence::Method;
using prob::Survey;

constexpr double most_bins = 48;

std::string how_it_is_known(const prob::Evidence& evidence) {
    if (evidence.method == Method::Exact)
        return "Computed exactly, with no sampling.";
    if (evidence.method == Method::CentralLimit)
        return "Computed bounds, with no sampling: a sum is taken as a Gaussian, and its error is allowed "
               "for.";
    return fmt::format("The dot is the share that met the claim, {:.4g}, among the test's {} samples of {}. "
                       "The band is the interval at confidence {}.",
                       evidence.estimate, with_commas(evidence.samples),
                       evidence.method == Method::Network ? "the network" : "the compiled program",
                       evidence.survey->confidence);
}

Figure probability_figure(const prob::Evidence& evidence) {
    const auto [low, high] = evidence.probability;
    const double claimed = evidence.survey->probability;
    const auto [least, greatest] = std::minmax({low, high, claimed});
    const double margin =
        std::max((greatest - least) / 4, std::max(std::min(claimed, 1 - claimed) / 20, 1e-9));
    const std::string side = low >= claimed ? "holds" : high < claimed ? "breaks" : "open";
    plot::Plot plot{
        .x_label = "Probability that it holds",
        .least_x = std::max(least - margin, 0.0),
        .greatest_x = std::min(greatest + margin, 1.0),
        .bars = {{"band " + side, fmt::format("{:.6g} to {:.6g}", low, high), {low, 0.2}, {high, 0.8}}},
        .thresholds = {{claimed, fmt::format("claimed: {}", claimed)}}};
    if (const double dot = evidence.method == Method::Exact ? low : evidence.estimate;
        evidence.method != Method::CentralLimit)
        plot.lines.push_back({"estimate", fmt::format("{:.6g}", dot), {{dot, 0.5}}, true});
    return {"The verdict's evidence", how_it_is_known(evidence), to_svg(plot)};
}

/// Bins of one width, which leave out the far tails.
struct Bins {
    double start, width;
    size_t count;
    bool is_whole; ///< The values are integers, and the edges lie halfway between them.

    /// `sorted` is not empty.
    Bins(const std::vector<double>& sorted, const std::vector<Survey::Bound>& bounds) {
        const size_t tail = sorted.size() / 100;
        const double low = sorted[tail], high = sorted[sorted.size() - 1 - tail];
        is_whole = std::ranges::all_of(sorted, [](double each) { return each == std::round(each); });
        const double reach = std::max(high - low, is_whole ? most_bins / 4 : 0);
        const double least = std::max(sorted.front(), low - reach);
        const double greatest = std::min(sorted.back(), high + reach);
        const double finest = std::max(std::max(std::fabs(least), std::fabs(greatest)) * 1e-9, 1e-290);
        const double wanted = std::clamp(2 * std::sqrt(static_cast<double>(sorted.size())), 8.0, most_bins);
        width = greatest > least ? std::max((greatest - least) / wanted, finest) : finest * 1e7;
        start = is_whole ? least - 0.5 : least;
        // An edge at the threshold keeps the two outcomes apart.
        if (is_whole)
            width = std::ceil(width);
        else if (!bounds.empty() && least + width < bounds[0].value && bounds[0].value < greatest)
            width = (bounds[0].value - least) / std::round((bounds[0].value - least) / width);
        count = static_cast<size_t>((greatest - start) / width) + 1;
    }

    [[nodiscard]] double edge(size_t bin) const { return start + width * static_cast<double>(bin); }

    [[nodiscard]] std::string name(size_t bin) const {
        const double inset = is_whole ? 0.5 : 0;
        return is_whole && width == 1
                   ? fmt::format("{:.10g}", edge(bin) + inset)
                   : fmt::format("{:.6g} to {:.6g}", edge(bin) + inset, edge(bin + 1) - inset);
    }
};

/// Its distance from any other such number is finite.
bool can_be_drawn(double value) {
    return std::fabs(value) < 1e300;
}

/// Gives how many samples lie in the bins.
size_t add_bars(plot::Plot& plot, const Bins& bins, const Survey& survey, const Survey::Quantity& quantity) {
    std::vector<std::array<size_t, 2>> counts(bins.count);
    for (size_t i = 0; i < survey.holds.size(); ++i)
        if (const double bin = (quantity.values[i] - bins.start) / bins.width;
            bin >= 0 && bin < static_cast<double>(bins.count))
            ++counts[static_cast<size_t>(bin)][survey.holds[i] ? 0 : 1];
    const auto percent = [&](size_t samples) {
        return 100 * static_cast<double>(samples) / static_cast<double>(survey.holds.size());
    };
    size_t drawn = 0;
    for (size_t bin = 0; bin < bins.count; ++bin) {
        const auto [held, broken] = counts[bin];
        const auto add = [&](const char* outcome, size_t below, size_t samples) {
            if (samples > 0)
                plot.bars.push_back(
                    {outcome,
                     fmt::format("{}: the claim {} in {} of the samples", bins.name(bin), outcome, samples),
                     {bins.edge(bin), percent(below)},
                     {bins.edge(bin + 1), percent(below + samples)}});
        };
        add("holds", 0, held);
        add("breaks", held, broken);
        drawn += held + broken;
    }
    return drawn;
}

/// Gives words for those that are so far away that the bars would shrink to nothing.
std::string add_thresholds(plot::Plot& plot, const std::vector<Survey::Bound>& bounds) {
    const double reach = 4 * (plot.greatest_x - plot.least_x);
    const double least = plot.least_x - reach, greatest = plot.greatest_x + reach;
    std::string far;
    for (const auto& [op, value] : bounds) {
        std::string label = fmt::format("{} {:.7g}", ir::to_string(op), value);
        if (value < least || value > greatest) {
            far += fmt::format(" The threshold, {}, is far outside the plot.", label);
            continue;
        }
        plot.thresholds.push_back({value, std::move(label)});
        plot.least_x = std::min(plot.least_x, value);
        plot.greatest_x = std::max(plot.greatest_x, value);
    }
    return far;
}

std::string what_was_sampled(const prob::Evidence& evidence) {
    const Survey& survey = *evidence.survey;
    std::string words = fmt::format(
        "{} samples of {}, with seed {}", with_commas(survey.holds.size()),
        evidence.method == Method::Compiled ? "the compiled program" : "the program's network", survey.seed);
    if (survey.runs > survey.holds.size())
        words += fmt::format(": those of {} runs that reached the claim", with_commas(survey.runs));
    if (survey.unfollowed_runs > 0)
        words += fmt::format("; {} runs could not be followed", with_commas(survey.unfollowed_runs));
    return words + (evidence.method <= Method::CentralLimit ? ". The verdict does not rest on them."
                    : evidence.method == Method::Network
                        ? ". The verdict rests on the test's samples, not on these."
                        : ". They begin with those of the test.");
}

Figure histogram(const prob::Evidence& evidence, const Survey::Quantity& quantity) {
    const Survey& survey = *evidence.survey;
    Figure figure{quantity.name, what_was_sampled(evidence)};
    std::vector<double> sorted;
    size_t broken_without_value = 0;
    for (size_t i = 0; i < survey.holds.size(); ++i)
        if (can_be_drawn(quantity.values[i]))
            sorted.push_back(quantity.values[i]);
        else if (!survey.holds[i])
            ++broken_without_value;
    std::ranges::sort(sorted);
    if (const size_t missing = survey.holds.size() - sorted.size(); missing > 0)
        figure.caption +=
            fmt::format(" In {} it is not evaluated, or not finite; {} of those break the claim.",
                        with_commas(missing), with_commas(broken_without_value));
    if (sorted.empty())
        return figure;

    const Bins bins(sorted, quantity.bounds);
    constexpr size_t longest_label = 56;
    plot::Plot plot{.x_label = quantity.bounds.empty()                ? "0 for false, 1 for true"
                               : quantity.name.size() > longest_label ? "Value"
                                                                      : quantity.name,
                    .y_label = "Samples (%)",
                    .least_x = bins.start - bins.width / 2,
                    .greatest_x = bins.edge(bins.count) + bins.width / 2,
                    .is_x_whole = bins.is_whole};
    if (const size_t drawn = add_bars(plot, bins, survey, quantity); drawn < sorted.size())
        figure.caption +=
            fmt::format(" The plot leaves out {} in the tails, which reach from {:.6g} to {:.6g}.",
                        with_commas(sorted.size() - drawn), sorted.front(), sorted.back());
    figure.caption += add_thresholds(plot, quantity.bounds);
    figure.svg = to_svg(plot);
    return figure;
}

} // namespace

std::vector<Figure> figures_of(const prob::Evidence& evidence) {
    std::vector<Figure> figures = {probability_figure(evidence)};
    for (const Survey::Quantity& quantity : evidence.survey->quantities)
        figures.push_back(histogram(evidence, quantity));
    return figures;
}

} // namespace gradus::driver::page
