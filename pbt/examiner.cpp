#include "pbt/examiner.h"

#include "frontend/frontend.h"
#include "pbt/dice.h"
#include "pbt/lattice/specification.h"
#include "pbt/subject.h"
#include "static/infer/infer.h"

#include <algorithm>
#include <fstream>

namespace gradus::pbt {
namespace {

using interpreter::Run;
using Ending = Run::Ending;

Outcome outcome_of(const Run& run) {
    switch (run.ending) {
    case Ending::Exited:
        return Outcome::Passed;
    case Ending::Aborted:
        return Outcome::Aborted;
    case Ending::CheckFailed:
        return Outcome::Stopped;
    case Ending::OutOfResources:
        return Outcome::OutOfResources;
    case Ending::Unsupported:
        break;
    }
    return Outcome::Unsupported;
}

/// Each element's fate depends on its own text, so that it stays the same while the rest is shrunk.
lattice::Subset weakened(const lattice::Specification& specification, uint64_t seed) {
    const double loss = Dice(seed, 0).pick({10, 25, 50});
    lattice::Subset kept;
    for (const lattice::Element& element : specification.elements())
        kept.push_back(!Dice(seed, std::hash<std::string>()(element.owner + element.keyword + element.text))
                            .percent(loss));
    return kept;
}

} // namespace

Subject Examiner::read(const Mutant& mutant, const char* stem) const {
    announce_(mutant);
    Subject subject{.mutant = mutant, .path = (folder_ / stem).concat(mutant.extension())};
    if (!(std::ofstream(subject.path, std::ios::binary) << mutant.text << std::flush))
        throw std::runtime_error("cannot write a scratch file");
    subject.module = frontend::read_module(subject.path, mutant.flags, subject.files, subject.diagnostics);
    return subject;
}

Words Examiner::outputs(const Mutant& mutant) const {
    Subject subject = read(mutant, "mutant");
    if (subject.module)
        subject.interpret();
    Words outputs;
    std::ranges::transform(subject.runs, std::back_inserter(outputs), &Run::output);
    return outputs;
}

Judgement Examiner::examine(const Mutant& mutant, const Examination& examination) const {
    Subject subject = read(mutant, "mutant");
    if (subject.module)
        subject.verify();
    if (const ir::Diagnostic* error = subject.first_error())
        return {subject.module ? Outcome::Rejected : Outcome::IllFormed, error->id, mutant.history};

    subject.interpret();
    const Run& telling = *std::ranges::max_element(subject.runs, {}, outcome_of);
    Judgement judgement{
        .outcome = outcome_of(telling), .history = mutant.history, .runs = subject.runs.size()};
    if (judgement.outcome == Outcome::Stopped)
        judgement.kind = ir::to_string(telling.failed_kind);
    judgement.finding = subject.test_soundness();
    if (!judgement.finding && examination.infers)
        judgement.finding = test_inference(subject);
    if (judgement.finding)
        return judgement;

    judgement.was_built = (examination.is_native || subject.stops_at_shortened_check(telling)) &&
                          std::ranges::any_of(subject.runs, is_comparable);
    if (judgement.was_built)
        judgement.finding = test_builds(subject, examination);
    else // For (g) alone. It costs little without the compiler.
        instrument::instrument(std::array{subject.gradual_unit()}, true);

    const bool wants_guarantees = examination.wants(Property::StaticGuarantee) ||
                                  examination.wants(Property::DynamicGuarantee) ||
                                  examination.wants(Property::Robustness);
    if (!judgement.finding && wants_guarantees && std::ranges::any_of(subject.runs, has_passed))
        judgement.finding = test_guarantees(subject, judgement);
    return judgement;
}

std::optional<Finding> Examiner::test_guarantees(const Subject& subject, Judgement& judgement) const {
    const lattice::Specification specification(*subject.module);
    Mutant variant = subject.mutant;
    variant.text = specification.render(weakened(specification, variant.weakening));
    if (variant.text == subject.mutant.text)
        return std::nullopt;
    variant.history.emplace_back("weaken");
    judgement.was_weakened = true;

    Subject weaker = read(variant, "weaker");
    std::optional<Finding> finding;
    if (weaker.module) {
        weaker.verify();
        weaker.interpret();
        if (auto unsound = weaker.test_soundness())
            return unsound;
        finding = subject.test_passing_runs(Property::DynamicGuarantee, "the weaker variant", weaker);
        if (!finding)
            finding = subject.test_static_guarantee(weaker);
    } else {
        finding = {Property::StaticGuarantee,
                   subject.mutant,
                   {{{"the original", "verifies"},
                     {"the weaker variant", "is ill-formed: " + weaker.first_error()->message}}}};
    }
    if (finding)
        finding->weaker_text = variant.text;
    return finding;
}

std::optional<Finding> Examiner::test_inference(const Subject& subject) const {
    const ir::Module& module = *subject.module;
    const infer::Reader reader = [&](auto edited, ir::SourceFiles& files, ir::Diagnostics& diagnostics) {
        return frontend::read_module(*module.file, subject.mutant.flags, files, diagnostics, edited);
    };
    if (std::ranges::any_of(subject.runs, [](const Run& run) { return run.failed.has_value(); }))
        if (auto unsound = subject.test_proofs(Property::Inference, "inference",
                                               infer::verify(module, {}, reader).verdicts))
            return unsound;
    if (std::ranges::none_of(subject.runs, has_passed))
        return std::nullopt;
    Mutant variant = subject.mutant;
    variant.text =
        with_insertions(module.file->text, infer::propose({module, subject.verdicts, reader}).insertions);
    Subject annotated = read(variant, "annotated");
    if (!annotated.module)
        throw std::logic_error("inference proposes what is ill-formed");
    annotated.interpret();
    return subject.test_passing_runs(Property::Inference, "the annotated variant", annotated);
}

} // namespace gradus::pbt
