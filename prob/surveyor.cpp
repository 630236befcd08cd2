#include "prob/surveyor.h"

#include "prob/network/batch.h"

#include <algorithm>

namespace gradus::prob {
namespace {

// For each claim.
constexpr size_t most_surveyed = 10'000;
constexpr uint64_t surveyed_nodes = 100'000'000; ///< Over all the runs of a network.
constexpr uint64_t most_surveyed_runs = 2'000'000;
constexpr size_t enough_compiled_samples = 2'000;
constexpr double compiled_survey_seconds = 1;

ir::BinaryOp mirrored(ir::BinaryOp op) {
    using enum ir::BinaryOp;
    return op == Less           ? Greater
           : op == Greater      ? Less
           : op == LessEqual    ? GreaterEqual
           : op == GreaterEqual ? LessEqual
                                : op;
}

/// The one value that it has wherever it has any.
std::optional<double> only_value(const std::vector<double>& values) {
    const auto first = std::ranges::find_if(values, [](double each) { return !std::isnan(each); });
    const auto differs = [&](double each) { return !std::isnan(each) && each != *first; };
    return first == values.end() || std::ranges::any_of(values, differs) ? std::nullopt
                                                                         : std::optional(*first);
}

/// The side that varies, against the other. If both vary, it is their difference.
Survey::Quantity quantity_of(const Comparison& comparison, std::span<std::vector<double>> columns) {
    std::vector<double>& left = columns[1];
    std::vector<double>& right = columns[2];
    for (size_t i = 0; i < left.size(); ++i)
        if (columns[0][i] == 0)
            left[i] = right[i] = NAN;
    if (!comparison.op)
        return {comparison.left_text, {}, left};
    if (const std::optional<double> bound = only_value(right))
        return {comparison.left_text, {{*comparison.op, *bound}}, left};
    if (const std::optional<double> bound = only_value(left))
        return {comparison.right_text, {{mirrored(*comparison.op), *bound}}, right};
    std::ranges::transform(left, right, left.begin(), std::minus());
    const auto operand = [](const std::string& text) {
        return text.find(' ') == std::string::npos ? text : "(" + text + ")";
    };
    return {
        operand(comparison.left_text) + " - " + operand(comparison.right_text), {{*comparison.op, 0}}, left};
}

} // namespace

Surveyor::Surveyor(const Program& program, const Settings& settings)
    : program_(program), settings_(settings),
      most_runs_(std::min(settings.most_runs.value_or(UINT64_MAX), most_surveyed_runs)),
      records_(program.claims().size()) {
    program_.shown_of = measures_of;
    for (const Unit& unit : program.units())
        for (const ir::Function& function : unit.module->functions)
            for_each_instruction(function, [&](const ir::Instruction& instruction) {
                if (const auto* passert = std::get_if<ir::Passert>(&instruction.node))
                    records_[program.number_of(*passert)].comparisons = comparisons_in(*passert);
            });
    for (Record& record : records_)
        record.measures.resize(record.comparisons.size() * measures_per_comparison);
}

void Surveyor::extract_networks() {
    if (!extraction_)
        extraction_ = extract(program_, settings_.arguments);
}

void Surveyor::observe(size_t claim, Outcome outcome, std::span<const double> measures) {
    auto& [comparisons, survey, columns] = records_[claim];
    if (survey.holds.size() == most_surveyed)
        return;
    ++survey.runs;
    survey.unfollowed_runs += outcome > Outcome::Stopped ? 1 : 0;
    if (outcome > Outcome::Breaks)
        return;
    survey.holds.push_back(outcome == Outcome::Holds);
    for (size_t i = 0; i < columns.size(); ++i)
        columns[i].push_back(i < measures.size() ? measures[i] : 0);
}

Survey Surveyor::of_network(size_t claim) {
    extract_networks();
    const Extraction::OfClaim& extracted = extraction_->claims[claim];
    const std::vector<Node>& nodes = extraction_->builder.nodes();
    const uint64_t most_runs = std::min(surveyed_nodes / nodes.size(), most_runs_);
    for (uint64_t run = 0; run < most_runs && records_[claim].survey.holds.size() < most_surveyed; ++run) {
        const std::vector<Word> words = evaluate(nodes, seed_of_run(settings_.seed, run), 1);
        const auto word = [&](Value value) { return value.is_known() ? value.word : words[value.node]; };
        std::vector<double> measures;
        measures.reserve(extracted.variables.size());
        for (const auto& [name, kind, value] : extracted.variables)
            measures.push_back(value == undefined ? NAN : as_number(word(value), kind));
        observe(claim, outcome_from([&](Root root) { return word(extracted.roots[root]) != 0; }), measures);
    }
    return finish(claim);
}

Survey Surveyor::of_compiled(size_t claim, CompiledProgram& program) {
    const Survey& survey = records_[claim].survey;
    const auto [least, most] = program.batch_sizes();
    program.turn_to(claim, compiled_survey_seconds);
    try {
        std::vector<Outcome> outcomes;
        for (const uint64_t earlier = survey.runs; survey.holds.size() < enough_compiled_samples;) {
            const size_t batch = std::clamp<size_t>((survey.runs - earlier) / 4, least, most);
            outcomes.resize(std::min(batch, most_runs_ - std::min(most_runs_, survey.runs)));
            if (outcomes.empty() || !program.run(survey.runs, outcomes))
                break;
        }
    } catch (const CannotSample&) {
        return finish(claim); // The verdict stands, and the plot has the runs so far.
    }
    return finish(claim);
}

Survey Surveyor::finish(size_t claim) {
    auto& [comparisons, survey, columns] = records_[claim];
    survey.probability = program_.claims()[claim].probability;
    survey.confidence = program_.claims()[claim].confidence;
    survey.seed = settings_.seed;
    for (size_t i = 0; i < comparisons.size(); ++i) {
        Survey::Quantity quantity =
            quantity_of(comparisons[i], std::span(columns).subspan(i * measures_per_comparison));
        const auto same = std::ranges::find_if(survey.quantities, [&](const Survey::Quantity& other) {
            return other.name == quantity.name && other.bounds.empty() == quantity.bounds.empty();
        });
        if (same == survey.quantities.end()) {
            survey.quantities.push_back(std::move(quantity));
            continue;
        }
        std::ranges::transform(same->values, quantity.values, same->values.begin(),
                               [](double known, double more) { return std::isnan(known) ? more : known; });
        if (!quantity.bounds.empty() && std::ranges::count(same->bounds, quantity.bounds.front()) == 0)
            same->bounds.push_back(quantity.bounds.front());
    }
    return std::move(survey);
}

} // namespace gradus::prob
