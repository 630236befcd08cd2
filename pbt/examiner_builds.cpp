// The properties that take native builds.
#include "pbt/examiner.h"
#include "pbt/subject.h"

#include <algorithm>

namespace gradus::pbt {

void Examiner::build(const Subject& subject, Build build) const {
    build.source = subject.path;
    build.flags.insert(build.flags.begin(), subject.mutant.flags.begin(), subject.mutant.flags.end());
    build.executable = executable();
    host_.build(build);
}

bool Examiner::builds_plainly(const Subject& subject) const try {
    build(subject, {.flags = {"-O0", "-w"}});
    return true;
} catch (const std::exception&) {
    return false;
}

std::optional<Finding> Examiner::test_builds(const Subject& subject, const Examination& examination) const
    try {
    using Behaviours = std::map<size_t, Behaviour>;
    const auto run = [&](const Build& variant, bool (*is_wanted)(const interpreter::Run&)) {
        Behaviours behaviours;
        if (std::ranges::none_of(subject.runs, is_wanted))
            return behaviours;
        build(subject, variant);
        for (size_t index = 0; index < subject.runs.size(); ++index)
            if (is_wanted(subject.runs[index]))
                behaviours[index] = run_natively(executable(), subject.mutant.inputs[index]);
        return behaviours;
    };
    const auto against_interpreter = [&](Property property, const std::string& judge,
                                         const Behaviours& behaviours) -> std::optional<Finding> {
        for (const auto& [index, behaviour] : behaviours)
            if (auto found = subject.compare(property, index, judge, behaviour, "the interpreter",
                                             behaviour_of(subject.runs[index])))
                return found;
        return std::nullopt;
    };

    if (examination.only != Property::CompilerAgrees) {
        const ir::Verdicts nothing = ir::nothing_proved(*subject.module);
        const Behaviours dynamic = run({.unit = {{subject.module.get(), &nothing}}}, is_comparable);
        if (auto found = against_interpreter(Property::InterpreterAgrees, "the dynamic build", dynamic);
            found || examination.only == Property::InterpreterAgrees)
            return found;
        for (const auto& [index, gradual] : run({.unit = subject.gradual_unit()}, is_comparable))
            if (auto found = subject.compare(Property::BuildsAgree, index, "the gradual build", gradual,
                                             "the dynamic build", dynamic.at(index)))
                return found;
    }
    if (examination.wants(Property::CompilerAgrees))
        for (const std::string level : {"-O0", "-O2"}) // Gradus gives a meaning to punned types.
            if (auto found =
                    against_interpreter(Property::CompilerAgrees, "the plain build at " + level,
                                        run({.flags = {level, "-fno-strict-aliasing", "-w"}}, has_passed)))
                return found;
    return std::nullopt;
} catch (const std::exception&) {
    if (builds_plainly(subject))
        throw;
    return std::nullopt; // It is no whole program: something that it uses is defined elsewhere.
}

} // namespace gradus::pbt
