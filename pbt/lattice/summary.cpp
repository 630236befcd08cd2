#include "pbt/lattice/summary.h"

#include "ir/counted.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace gradus::lattice {
namespace {

constexpr size_t untimed_rows = 6;
constexpr size_t most_rows = 11;
constexpr size_t strongest_count = 10;

std::optional<double> when(bool exists, double value) {
    return exists ? std::optional(value) : std::nullopt;
}

std::vector<size_t> overview_steps(const Study& study) {
    const unsigned timed = study.sampling.timed_steps;
    const std::vector<size_t> candidates = spaced_steps(study.last_step(), timed > 1 ? timed : untimed_rows);
    std::vector<size_t> steps = spaced_steps(candidates.size() - 1, most_rows);
    for (size_t& step : steps)
        step = candidates[step];
    return steps;
}

/// The values of the distinct variants, each with the first step that has it.
struct Values {
    std::vector<double> values;
    std::vector<StepName> steps;

    Values(const Study& study, Quantity quantity) {
        for (size_t index = 0; index < study.variants.size(); ++index)
            if (const auto value = quantity(study.variants[index])) {
                values.push_back(*value);
                steps.push_back(study.first_step_of[index]);
            }
    }

    [[nodiscard]] std::string mean_and_worst(int digits, std::string_view unit) const {
        const auto worst = std::ranges::max_element(values);
        const StepName where = steps[static_cast<size_t>(worst - values.begin())];
        return fmt::format("{2:.{0}f}{1} on average, {3:.{0}f}{1} at most (path {4}, step {5})", digits, unit,
                           std::reduce(values.begin(), values.end()) / static_cast<double>(values.size()),
                           *worst, where.path, where.step);
    }
};

template <class Outcome>
std::string tally(const Study& study, Outcome Measurement::* field) {
    std::map<Outcome, size_t> counts;
    for (const Evaluation& variant : study.variants)
        ++counts[variant.*field];
    const size_t breaches = counts[Outcome::Breach];
    counts.erase(Outcome::Breach);
    std::string text = breaches == 0 ? "no breach" : "BREACHED by " + counted(breaches, "variant");
    for (const auto& [outcome, count] : counts)
        text += fmt::format("; {} {}", count, to_string(outcome));
    return text;
}

std::string describe_elements(const Study& study) {
    const auto count = [&](Element::Kind kind, const char* noun) {
        return counted(static_cast<size_t>(std::ranges::count(study.elements, kind, &Element::kind)), noun);
    };
    return fmt::format("{}: {}, {} and the precision of {}", study.elements.size(),
                       count(Element::Kind::Conjunct, "conjunct"), count(Element::Kind::Fold, "fold"),
                       count(Element::Kind::Precision, "clause"));
}

} // namespace

std::optional<double> proved(const Evaluation& variant) {
    return when(!variant.is_fault(), variant.proved);
}

std::optional<double> checked(const Evaluation& variant) {
    return when(!variant.is_fault(), variant.checked);
}

std::optional<double> percent_proved(const Evaluation& variant) {
    const unsigned all = variant.proved + variant.checked + variant.failed;
    return when(all > 0, 100.0 * variant.proved / std::max(all, 1U));
}

std::optional<double> verify_time(const Evaluation& variant) {
    return when(!variant.is_fault(), variant.verify_time);
}

std::optional<double> gradual_time(const Evaluation& variant) {
    return when(variant.is_timed, variant.gradual_time);
}

std::optional<double> dynamic_time(const Evaluation& variant) {
    return when(variant.is_timed, variant.dynamic_time);
}

std::optional<double> time_ratio(const Evaluation& variant) {
    if (!variant.is_timed || variant.dynamic_time == 0)
        return std::nullopt;
    return variant.gradual_time / variant.dynamic_time;
}

double percent_present(const Study& study, size_t step) {
    return 100 * static_cast<double>(step) / static_cast<double>(study.last_step());
}

std::optional<double> median(const Study& study, size_t step, Quantity quantity) {
    std::vector<double> values;
    for (unsigned path = 1; path <= study.paths.size(); ++path)
        if (const auto value = quantity(study.at({path, step})))
            values.push_back(*value);
    if (values.empty())
        return std::nullopt;
    std::ranges::sort(values);
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

Table overview(const Study& study) {
    struct Column {
        const char* heading;
        Quantity quantity;
        int digits;
    };
    std::vector<Column> columns = {
        {"proved", proved, 0}, {"checked", checked, 0}, {"verify ms", verify_time, 1}};
    if (std::ranges::any_of(study.variants, &Evaluation::is_timed))
        columns.insert(
            columns.end(),
            {{"gradual ms", gradual_time, 2}, {"dynamic ms", dynamic_time, 2}, {"ratio", time_ratio, 2}});

    Table table = {{"step", "present"}};
    for (const Column& column : columns)
        table[0].emplace_back(column.heading);
    for (const size_t step : overview_steps(study)) {
        table.push_back({std::to_string(step), fmt::format("{:.0f}%", percent_present(study, step))});
        for (const Column& column : columns) {
            const auto value = median(study, step, column.quantity);
            table.back().push_back(value ? fmt::format("{:.{}f}", *value, column.digits) : "-");
        }
    }
    return table;
}

Table strongest_elements(const Study& study) {
    std::vector<std::pair<double, size_t>> changes(study.elements.size());
    for (unsigned path = 1; path <= study.paths.size(); ++path) {
        for (size_t step = 1; step <= study.last_step(); ++step) {
            const size_t element = study.paths[path - 1][step - 1];
            changes[element].second = element;
            const auto before = checked(study.at({path, step - 1}));
            if (const auto after = checked(study.at({path, step})); before && after)
                changes[element].first += (*after - *before) / static_cast<double>(study.paths.size());
        }
    }
    std::ranges::sort(changes);

    Table table = {{"element", "in", "line", "change in checks"}};
    for (const auto& [change, index] : changes) {
        if (change >= 0 || table.size() > strongest_count)
            break;
        const Element& element = study.elements[index];
        table.push_back(
            {describe(element), element.owner, std::to_string(element.line), fmt::format("{:.1f}", change)});
    }
    return table;
}

std::vector<std::pair<std::string, std::string>> headlines(const Study& study) {
    std::vector<std::pair<std::string, std::string>> lines = {
        {"Elements", describe_elements(study)},
        {"Sample", fmt::format("{} from seed {}, with {}", counted(study.paths.size(), "path"),
                               study.sampling.seed, counted(study.variants.size(), "distinct variant"))},
        {"Static guarantee", tally(study, &Measurement::verification)},
        {"Dynamic guarantee", tally(study, &Measurement::run)}};
    if (const Values times(study, verify_time); !times.values.empty())
        lines.emplace_back("Verification time", times.mean_and_worst(1, " ms"));
    if (const Values ratios(study, time_ratio); !ratios.values.empty())
        lines.emplace_back("Gradual / dynamic", fmt::format("{}, over {}", ratios.mean_and_worst(2, ""),
                                                            counted(ratios.values.size(), "timed variant")));
    return lines;
}

std::string describe(const Element& element) {
    return element.kind == Element::Kind::Precision ? element.keyword + " without '?'"
                                                    : element.keyword + " " + element.text;
}

std::string describe(const Finding& finding) {
    const Evaluation& variant = *finding.evaluation;
    const char* what = variant.is_fault()                              ? "a fault in Gradus"
                       : variant.run != DynamicOutcome::Breach         ? "the static guarantee is breached"
                       : variant.verification != StaticOutcome::Breach ? "the dynamic guarantee is breached"
                                                                       : "both guarantees are breached";
    return fmt::format("{} at path {}, step {}{}: {}", what, finding.first.path, finding.first.step,
                       finding.variants > 1 ? fmt::format(" (and {} more)", finding.variants - 1) : "",
                       variant.detail);
}

} // namespace gradus::lattice
