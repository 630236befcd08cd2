#include "pbt/mutate/common.h"

#include <fmt/core.h>

#include <sstream>

namespace gradus::pbt {
namespace {

constexpr int probe_count = 5;
constexpr size_t most_runs_watched = 6;
/// Starts a line that a probe printed. The probe's number and the values follow.
constexpr char marker = '`';

struct Probe {
    Span position;
    std::vector<Variable> watched;
};

std::vector<Probe> choose_probes(const Outline& outline, Dice& dice) {
    std::vector<Probe> probes;
    for (int i = 0; i < probe_count; ++i) {
        // More has been computed before a `return`.
        const auto position = dice.percent(60)
                                  ? pick_if(outline.statements, dice,
                                            [](const Statement& each) {
                                                return each.first_word == "return" && each.is_in_block();
                                            })
                                  : pick_position(outline, dice);
        if (!position)
            continue;
        Probe probe{position->span.start(), outline.variables_at(position->span.begin)};
        std::erase_if(probe.watched,
                      [&](const Variable& each) { return !each.is_integer() || dice.percent(5); });
        probes.push_back(std::move(probe));
    }
    return probes;
}

std::string printing(const Probe& probe, size_t number, bool is_c0) {
    std::string code = is_c0
                           ? fmt::format(R"(printchar('\n'); printchar('{}'); printint({});)", marker, number)
                           : fmt::format(R"(printf("\n{}{}");)", marker, number);
    for (const Variable& variable : probe.watched) {
        if (is_c0)
            code += fmt::format(" printchar(' '); printint({});", variable.name);
        else
            code += fmt::format(R"( if ({0} < 0) printf(" %lld", (long long){0});)"
                                R"( else printf(" %lluu", (unsigned long long){0});)",
                                variable.name);
    }
    return code + (is_c0 ? " printchar('\\n');\n" : " printf(\"\\n\");\n");
}

Mutant with_probes(Mutant mutant, const std::vector<Probe>& probes) {
    mutant.inputs.resize(std::min(mutant.inputs.size(), most_runs_watched));
    Edits edits = {{{}, mutant.is_c0() ? "#use <conio>\n" : "int printf(const char*, ...);\n"}};
    for (size_t number = 0; number < probes.size(); ++number)
        edits.push_back({probes[number].position, printing(probes[number], number, mutant.is_c0())});
    mutant.text = edited(mutant.text, edits);
    return mutant;
}

std::string denial(const std::string& state, bool is_in_code) {
    return is_in_code ? fmt::format("if ({}) __builtin_unreachable();\n", state)
                      : fmt::format("{}//@ assert !({});\n", excuse, state);
}

/// One denial for each time that a probe was passed.
Edits denials(const std::string& output, const std::vector<Probe>& probes, bool is_in_code) {
    Edits edits;
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        size_t number = 0;
        if (words.get() != marker || !(words >> number) || number >= probes.size())
            continue;
        std::string state;
        for (const Variable& variable : probes[number].watched)
            if (std::string value; words >> value)
                state += fmt::format("{}{} == {}", state.empty() ? "" : " && ", variable.name, value);
        edits.push_back({probes[number].position, denial(state.empty() ? "0 == 0" : state, is_in_code)});
    }
    return edits;
}

} // namespace

void plant_false_assertions(Mutant& mutant, const Observe& observe, Dice& dice) {
    const Outline outline(mutant.text, mutant.dialect);
    const std::vector<Probe> probes = choose_probes(outline, dice);
    const bool is_in_code = outline.annotations.empty() && !mutant.is_c0();
    Edits edits;
    for (const std::string& output : observe(with_probes(mutant, probes)))
        if (const Edits choices = denials(output, probes, is_in_code); !choices.empty())
            edits.push_back(dice.pick(choices));
    if (edits.empty())
        return;
    mutant.text = edited(mutant.text, edits);
    mutant.history.emplace_back("plant false assertions");
}

} // namespace gradus::pbt
