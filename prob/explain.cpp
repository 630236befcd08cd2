#include "prob/explain.h"

#include "ir/counted.h"

#include <fmt/format.h>

#include <cmath>

namespace gradus::prob {
namespace {

using Method = Evidence::Method;
using NoteKind = ir::Note::Kind;

constexpr size_t most_draws_shown = 12;

/// With enough digits to tell it from `threshold`, from 0 and from 1. Bounds are rounded outwards.
std::string spell_interval(Interval interval, double threshold, bool is_exact) {
    const auto [low, high] = interval;
    const double middle = (low + high) / 2;
    int digits = 4;
    for (const double distance :
         {std::fabs(low - threshold), std::fabs(high - threshold), middle, 1 - middle})
        if (distance > 1e-12)
            digits = std::max(digits, 1 - static_cast<int>(std::floor(std::log10(distance))));
    const double unit = std::pow(10.0, digits);
    if (is_exact && (high - low) * unit < 0.1)
        return fmt::format("{}", std::round(middle * unit) / unit);
    return fmt::format("{} to {}", std::floor(low * unit) / unit, std::ceil(high * unit) / unit);
}

std::string sampled_thing(const Evidence& evidence) {
    return evidence.method == Method::Network ? "the network" : "the compiled program";
}

ir::Note note_on_method(const Claim& claim, const Evidence& evidence) {
    if (evidence.method == Method::CentralLimit)
        return {.message = "a sum is taken as a Gaussian, and the bounds allow for its Berry-Esseen error"};
    return {.message = fmt::format(
                "at confidence {}, from {} of {}{}, with --seed {}", claim.confidence,
                counted(evidence.samples, "sample"), sampled_thing(evidence),
                evidence.runs > evidence.samples ? fmt::format(" (of {} runs)", evidence.runs) : "",
                evidence.seed)};
}

std::string how_to_repeat(const Sample& sample) {
    return sample.seed && sample.draw_count > 0 ? fmt::format("; GRADUS_SEED={} repeats it", *sample.seed)
                                                : "";
}

} // namespace

ir::Diagnostic explain_verdict(const Claim& claim, Decision decision, const Evidence& evidence) {
    const bool is_computed = evidence.method <= Method::CentralLimit;
    const std::string found =
        fmt::format("'{}' holds with probability {}", claim.obligation.text,
                    spell_interval(evidence.probability, claim.probability, is_computed));
    ir::Diagnostic diagnostic{.id = "passert", .location = claim.obligation.location};
    if (decision == Decision::AtLeast) {
        diagnostic.severity = ir::Severity::Remark;
        diagnostic.message = fmt::format("{}: {}, which is at least {}", is_computed ? "proved" : "tested",
                                         found, claim.probability);
    } else if (decision == Decision::Below) {
        diagnostic.message = fmt::format("{}, which is less than {}", found, claim.probability);
    } else {
        diagnostic.id = "undecided";
        diagnostic.message = fmt::format("{}, which is too close to {} to call", found, claim.probability);
    }
    if (evidence.method != Method::Exact)
        diagnostic.notes.push_back(note_on_method(claim, evidence));
    if (decision == Decision::Open)
        diagnostic.notes.push_back(
            {NoteKind::Hint, "claim a lower probability, or allow more runs with --samples"});
    return diagnostic;
}

ir::Diagnostic explain_never_reached(const Claim& claim, const std::optional<Evidence>& evidence) {
    ir::Diagnostic diagnostic{
        .id = "passert",
        .location = claim.obligation.location,
        .message =
            fmt::format("the claim '{}' is never reached, so it has no probability", claim.obligation.text)};
    if (evidence) {
        diagnostic.id = "undecided";
        diagnostic.message =
            fmt::format("the claim '{}' is never reached in {} of {}, with --seed {}", claim.obligation.text,
                        counted(evidence->runs, "run"), sampled_thing(*evidence), evidence->seed);
    }
    diagnostic.notes.push_back(
        {NoteKind::Hint, "the program is run from 'main', with the arguments after '--'"});
    return diagnostic;
}

ir::Diagnostic explain_undecided(const Claim& claim, const std::string& why, const std::string& hint) {
    ir::Diagnostic diagnostic{.id = "undecided",
                              .location = claim.obligation.location,
                              .message =
                                  fmt::format("the claim '{}' is undecided: {}", claim.obligation.text, why)};
    if (!hint.empty())
        diagnostic.notes.push_back({NoteKind::Hint, hint});
    return diagnostic;
}

ir::Diagnostic explain_invalid_draw(const Claim& claim, const Sample& sample) {
    ir::Diagnostic diagnostic{.id = "passert",
                              .location = sample.ended_at,
                              .message = "invalid distribution parameter: " + sample.ending};
    if (sample.draw_count > 0)
        diagnostic.notes.push_back(as_counterexample(sample));
    diagnostic.notes.push_back({NoteKind::Note, "so this claim is not settled", claim.obligation.location});
    return diagnostic;
}

ir::Diagnostic explain_stopped_runs(const Claim& claim, const Trial& trial, const Sample& first) {
    return {
        ir::Severity::Warning,
        "passert",
        claim.obligation.location,
        fmt::format("{} of {} failed a check or crashed before this claim, which counts as not reaching it",
                    trial.stopped_runs, counted(trial.runs, "run")),
        {{.message = "the first ended so: " + first.ending + how_to_repeat(first)}}};
}

ir::Note as_counterexample(const Sample& sample) {
    std::string text;
    const auto add = [&](const char* separator, const std::string& part) {
        text += (text.empty() ? "" : separator) + part;
    };
    for (const auto& [name, value] : sample.variables)
        add(", ", fmt::format("{} = {}", name, value));
    const size_t shown = std::min(sample.draws.size(), most_draws_shown);
    for (size_t i = 0; i < shown; ++i) {
        const auto& [function, location, value] = sample.draws[i];
        if (i > 0 && sample.draws[i - 1].location == location)
            add(", ", fmt::format("{}", value));
        else
            add("; ", fmt::format("{} on line {} gives {}", function, location.line, value));
    }
    if (sample.draw_count > shown)
        add("; ", "and " + counted(sample.draw_count - shown, "more draw"));
    if (sample.draw_count == 0)
        add("; ", "no draw matters");
    return {NoteKind::Counterexample, text + how_to_repeat(sample)};
}

} // namespace gradus::prob
