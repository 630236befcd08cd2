#include "static/infer/infer.h"

#include "ir/errors.h"
#include "static/effects.h"
#include "static/infer/arithmetic.h"
#include "static/infer/footprint.h"
#include "static/infer/frames.h"
#include "static/infer/patterns.h"
#include "static/infer/prune.h"
#include "static/infer/settle.h"
#include "static/infer/strike_out.h"

#include <algorithm>

namespace gradus::infer {
namespace {

/// The footprints of functions that are higher in the call graph are all sought at once.
constexpr size_t height_limit = 5;
constexpr size_t hasty_height_limit = 2;

size_t total(const Reading& reading) {
    size_t checks = 0;
    for (const auto& [function, count] : reading.checks)
        checks += count;
    return checks;
}

class Inference {
public:
    Inference(const Task& task, Purpose purpose)
        : survey(task, purpose), trials(task, purpose), task_(task) {}

    /// Leaves only guesses that are proved. Null if there is nothing to infer.
    std::unique_ptr<Reading> infer() {
        if (survey.subjects(task_.module).empty())
            return nullptr;
        std::unique_ptr<Reading> reading = read_without_errors(trials, guesses);
        for (size_t height = 0; height <= height_limit; ++height)
            extend(reading, [&] { add_footprints(*reading, height); });
        sift(trials, survey, guesses, reading);
        extend(reading, [&] { add_frames(*reading); });
        add_arithmetic(*reading);
        for (const ir::Function* function : survey.subjects(*reading->module))
            if (!survey.openings(*function).is_hasty)
                append(guesses, guess_patterns(*function, survey));
        if (guesses.empty())
            return nullptr;
        reading = settle(trials, survey, guesses);

        // What is now known of the elements of an array may bound what is computed from them.
        const auto is_quantified = [](const Guess& guess) {
            return guess.wordings.front().text.starts_with("\\forall");
        };
        if (total(*reading) > 0 && std::ranges::any_of(guesses, is_quantified) && add_arithmetic(*reading))
            reading = settle(trials, survey, guesses);
        return reading;
    }

    const Survey survey;
    Trials trials;
    Guesses guesses;

private:
    void extend(std::unique_ptr<Reading>& reading, const std::function<void()>& add) {
        const size_t before = guesses.size();
        add();
        if (guesses.size() > before)
            reading = read_without_errors(trials, guesses);
    }

    /// Gives whether any is new.
    bool add_arithmetic(const Reading& reading) {
        std::set<std::pair<Site, std::string>> known;
        for (const Guess& guess : guesses)
            known.emplace(guess.site, guess.wordings.front().text);
        const size_t before = guesses.size();
        for (Guess& guess : guess_arithmetic(*reading.result.facts, survey, task_.jobs))
            if (known.emplace(guess.site, guess.wordings.front().text).second)
                guesses.push_back(std::move(guess));
        return guesses.size() > before;
    }

    /// A function needs what its own accesses do, and what its callees have been found to.
    void add_footprints(const Reading& reading, size_t height) {
        Functions functions = survey.subjects(*reading.module);
        std::erase_if(functions, [&](const ir::Function* function) {
            const Openings& openings = survey.openings(*function);
            return !openings.has_requires ||
                   std::min(survey.height(*function),
                            openings.is_hasty ? hasty_height_limit : height_limit) != height;
        });
        const auto is_certain = [&](ir::ObligationId obligation) {
            const std::optional<size_t> guess = reading.guess_of[obligation];
            return !guess || guesses[*guess].wordings.front().is_needed;
        };
        const auto guess = [&](size_t index) {
            return guess_footprint(*reading.result.facts, *functions[index],
                                   survey.openings(*functions[index]), is_certain);
        };
        append(guesses, guess_in_parallel(task_.jobs, functions.size(), guess));
    }

    /// A precise `requires` lets a caller keep all that it knows of other memory.
    void add_frames(const Reading& reading) {
        Functions functions = survey.subjects(*reading.module);
        std::ranges::stable_sort(functions, {},
                                 [&](const ir::Function* function) { return survey.height(*function); });
        std::set<const ir::Function*> framed;
        for (const ir::Function* function : functions) {
            const Openings& openings = survey.openings(*function);
            if (openings.is_hasty)
                continue;
            const verifier::Effects effects = verifier::effects_of(*function->body);
            const auto is_precise = [&](const ir::Function* callee) {
                return callee == function || framed.contains(callee) ||
                       callee->contract.precondition.is_precise;
            };
            if (openings.is_bare && openings.is_closed && !effects.calls_unknown &&
                std::ranges::all_of(effects.callees, is_precise)) {
                framed.insert(function);
                guesses.push_back(
                    {{function->source_name, Site::Kind::Requires}, Guess::Kind::Precision, {{}}});
            }
            append(guesses, guess_kept_memory(*function, survey));
            if (openings.has_ensures)
                append(guesses, guess_returned_memory(*function, guesses));
        }
        drop_needless_returns(guesses, survey);
    }

    const Task& task_;
};

} // namespace

verifier::Result verify(const ir::Module& module, const verifier::Options& options, const Reader& read) {
    verifier::Result result = verifier::verify(module, options);
    std::optional<verifier::Result> whole;
    if (options.strict || options.function)
        whole = verifier::verify(module, {.jobs = options.jobs, .cache = options.cache});
    const verifier::Result& lenient = whole ? *whole : result;
    if (has_error(lenient.diagnostics))
        return result;
    const Task task{module, lenient.verdicts, read, options.jobs};
    if (const std::unique_ptr<Reading> reading = Inference(task, Purpose::Prove).infer())
        strike_out(module, reading->is_proved, result);
    return result;
}

Proposal propose(const Task& task) {
    Inference inference(task, Purpose::Propose);
    Guesses& guesses = inference.guesses;
    const size_t before = total(*inference.trials.read({}));
    std::unique_ptr<Reading> reading = inference.infer();
    if (reading != nullptr) {
        prune(inference.trials, inference.survey, guesses, *reading);
        reading = settle(inference.trials, inference.survey, guesses, Layout::OwnLines);
    }
    if (reading == nullptr || total(*reading) >= before)
        return {.checks_before = before, .checks_after = before};

    const Annotator& annotator = inference.trials.annotator;
    Proposal proposal{
        annotator.annotate(guesses, Layout::OwnLines).files.at(0).insertions, {}, before, total(*reading)};
    for (auto& [site, removes] : credit(inference.trials, inference.survey, task.module, guesses, *reading))
        proposal.annotations.push_back({site.function, std::string(keyword_of(site.kind)),
                                        annotator.location_of(site), std::move(removes)});
    std::ranges::stable_sort(proposal.annotations, {},
                             [](const Annotation& each) { return each.location.line; });
    return proposal;
}

} // namespace gradus::infer
