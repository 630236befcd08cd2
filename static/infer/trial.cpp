#include "static/infer/trial.h"

#include "static/effects.h"

#include <algorithm>
#include <numeric>

namespace gradus::infer {
namespace {

class GuessFinder {
public:
    explicit GuessFinder(const Annotated& annotated) : annotated_(annotated) {}

    std::optional<size_t> at(const ir::Location& location) {
        const auto [marks, offset] = marks_around(location);
        const auto mark = std::ranges::upper_bound(marks, offset, {}, &Annotated::Mark::end);
        return mark != marks.end() && mark->begin <= offset ? std::optional(mark->guess) : std::nullopt;
    }

    /// An error in a clause as a whole is reported at its keyword, which is before its guesses.
    std::optional<size_t> at_or_after(const ir::Location& location) {
        const auto [marks, offset] = marks_around(location);
        const auto mark = std::ranges::lower_bound(marks, offset, {}, &Annotated::Mark::end);
        const bool is_on_line =
            mark != marks.end() &&
            mark->begin < offset + lines_.line_of(location).size() - (location.column - 1);
        return is_on_line ? std::optional(mark->guess) : std::nullopt;
    }

private:
    std::pair<std::span<const Annotated::Mark>, size_t> marks_around(const ir::Location& location) {
        for (const Annotated::File& file : annotated_.files)
            if (location.file != nullptr && location.file->path == file.source.path)
                return {file.marks, lines_.offset_of(location)};
        return {};
    }

    const Annotated& annotated_;
    LineIndex lines_;
};

/// A contract changes the order in which functions are lowered, but not that of the obligations in one.
std::vector<ir::ObligationId> by_function(const ir::Module& module,
                                          std::vector<ir::ObligationId> obligations) {
    std::ranges::stable_sort(obligations, {}, [&](ir::ObligationId id) {
        return std::string_view(module.obligations[id].function);
    });
    return obligations;
}

/// For each obligation of the original, the one of `kept` that it has become. Nothing if they differ.
std::optional<std::vector<ir::ObligationId>> twins_of(const ir::Module& original, const ir::Module& annotated,
                                                      std::vector<ir::ObligationId> kept, Layout layout) {
    std::vector<ir::ObligationId> twins(original.obligations.size());
    std::iota(twins.begin(), twins.end(), 0);
    const std::vector<ir::ObligationId> before = by_function(original, twins);
    const std::vector<ir::ObligationId> after = by_function(annotated, std::move(kept));
    const auto is_same = [&](ir::ObligationId first, ir::ObligationId second) {
        const ir::Obligation& a = original.obligations[first];
        const ir::Obligation& b = annotated.obligations[second];
        return a.kind == b.kind && a.function == b.function && a.text == b.text &&
               (layout != Layout::Inline || a.location.line == b.location.line);
    };
    if (!std::ranges::equal(before, after, is_same))
        return std::nullopt;
    for (size_t i = 0; i < before.size(); ++i)
        twins[before[i]] = after[i];
    return twins;
}

/// A header that is included twice may define two functions with one text. Only one of them is known to have
/// no other callers.
void blame_strays(const Guesses& guesses, GuessFinder& finder, Reading& reading) {
    for (const ir::Function& function : reading.module->functions)
        for (const ir::Conjunct& conjunct : function.contract.precondition.conjuncts)
            if (const std::optional<size_t> guess = finder.at(conjunct.location);
                guess && guesses[*guess].site.function != function.source_name)
                reading.broken[*guess].insert(guesses[*guess].site.function);
}

bool is_arithmetic(ir::ObligationKind kind) {
    using enum ir::ObligationKind;
    return kind == Index || kind == Division || kind == Overflow || kind == Shift;
}

/// A precise `requires` gives a function less than `?` does. That changes nothing if it hands on nothing
/// unnamed, and no check in it asks what it holds.
FunctionNames confined_functions(const ir::Module& module, const ir::Verdicts& verdicts) {
    FunctionNames confined;
    for (const ir::Function& function : module.functions) {
        if (!function.body || !function.contract.precondition.is_precise)
            continue;
        const verifier::Effects effects = verifier::effects_of(*function.body);
        if (!effects.calls_imprecise && !effects.writes_unmodelled && !effects.returns_twice)
            confined.insert(function.source_name);
    }
    for (ir::ObligationId id = 0; id < module.obligations.size(); ++id) {
        const ir::Status status = verdicts.of_obligation[id].status;
        if (status == ir::Status::Failed ||
            (status != ir::Status::Proved && !is_arithmetic(module.obligations[id].kind)))
            confined.erase(module.obligations[id].function);
    }
    return confined;
}

} // namespace

std::unique_ptr<Reading> Trials::read(const Guesses& guesses, Layout layout) {
    const Annotated annotated = annotator.annotate(guesses, layout);
    std::vector<ir::SourceFile> texts;
    std::ranges::transform(annotated.files, std::back_inserter(texts), &Annotated::File::source);
    auto reading = std::make_unique<Reading>();
    ir::Diagnostics diagnostics;
    reading->module = task_.read(texts, reading->files, diagnostics);

    GuessFinder finder(annotated);
    if (reading->module == nullptr) {
        for (const ir::Diagnostic& diagnostic : diagnostics)
            if (const std::optional<size_t> guess = finder.at_or_after(diagnostic.location);
                guess && diagnostic.severity == ir::Severity::Error)
                reading->broken[*guess].insert(guesses[*guess].site.function);
        return reading;
    }

    std::vector<ir::ObligationId> kept;
    for (const ir::Obligation& obligation : reading->module->obligations) {
        const std::optional<size_t> guess = finder.at(obligation.location);
        if (!reading->guess_of.emplace_back(guess ? guess : finder.at(obligation.related)))
            kept.push_back(reading->guess_of.size() - 1);
    }
    blame_strays(guesses, finder, *reading);
    const auto twins = twins_of(task_.module, *reading->module, std::move(kept), layout);
    if (!twins) {
        reading->module = nullptr;
        return reading;
    }
    reading->result = verifier::verify(
        *reading->module, {.jobs = task_.jobs, .cache = task_.cache != nullptr ? task_.cache : &memory_});
    for (const ir::ObligationId twin : *twins)
        reading->is_proved.push_back(reading->result.verdicts.of_obligation[twin].status ==
                                     ir::Status::Proved);
    assess(guesses, *reading);
    return reading;
}

void Trials::assess(const Guesses& guesses, Reading& reading) const {
    const ir::Module& module = *reading.module;
    const ir::Verdicts& verdicts = reading.result.verdicts;
    for (ir::ObligationId id = 0; id < module.obligations.size(); ++id) {
        const ir::Status status = verdicts.of_obligation[id].status;
        const std::string& function = module.obligations[id].function;
        const std::optional<size_t> guess = reading.guess_of[id];
        if (status == ir::Status::Proved)
            continue;
        const bool may_stay =
            !guess || (purpose_ == Purpose::Propose && guesses[*guess].wordings.front().is_needed);
        if (may_stay && status != ir::Status::Failed)
            reading.checks[function] += may_have_check(module.obligations[id].kind) ? 1 : 0;
        else if (guess)
            reading.broken[*guess].insert(function);
        else
            reading.rejected.insert(function);
    }

    for (ir::ObligationId id = 0; id < task_.module.obligations.size(); ++id)
        if (task_.verdicts.of_obligation[id].status == ir::Status::Failed)
            reading.rejected.erase(task_.module.obligations[id].function);

    const FunctionNames confined = confined_functions(module, verdicts);
    for (size_t index = 0; index < guesses.size(); ++index)
        if (guesses[index].kind == Guess::Kind::Precision && !confined.contains(guesses[index].site.function))
            reading.broken[index].insert(guesses[index].site.function);
}

} // namespace gradus::infer
