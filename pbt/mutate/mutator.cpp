#include "pbt/mutate/mutator.h"

#include "pbt/mutate/common.h"

namespace gradus::pbt {

std::optional<size_t> mutate(Mutant& mutant, const std::vector<Mutator>& mutators, Dice& dice) {
    constexpr int attempts = 8;
    const Outline outline(mutant.text, mutant.dialect);
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const Mutator mutator = dice.weighted(mutators);
        const Edits edits = mutator.propose(outline, dice);
        if (edits.empty())
            continue;
        mutant.text = edited(mutant.text, edits);
        mutant.history.emplace_back(mutator.name);
        return edits.front().span.begin;
    }
    return std::nullopt;
}

void mutate_inputs(Mutant& mutant, Dice& dice) {
    Words input = dice.pick(mutant.inputs);
    if (input.empty() || dice.percent(20))
        input.push_back(std::to_string(dice.between(-3, 12)));
    else if (dice.percent(15))
        input.pop_back();
    else if (std::string& word = input[dice.below(input.size())]; dice.percent(40))
        word = dice.pick({"", "0", "-1", "2147483647", "-2147483648"});
    else
        word = vary(word, dice);
    mutant.inputs.push_back(std::move(input));
    mutant.history.emplace_back("change an input");
}

void excuse_function(Mutant& mutant, size_t offset) {
    if (const std::optional<Span> body = Outline(mutant.text, mutant.dialect).body_from(offset))
        mutant.text.insert(body->begin + 1, "\n" + excuse);
}

void disguise_as_existing_code(Mutant& mutant) {
    constexpr int idle_assignments = 50;
    std::string padding = "\nint idle; idle = 0";
    for (int i = 1; i < idle_assignments; ++i)
        padding += ", idle = 0";
    const Outline outline(mutant.text, mutant.dialect);
    Edits edits;
    for (const Span annotation : outline.annotations)
        edits.push_back({annotation});
    for (const Span body : outline.bodies)
        edits.push_back({{body.begin + 1, body.begin + 1}, padding + ";"});
    mutant.text = edited(mutant.text, edits);
    mutant.history.emplace_back("disguise as existing code");
}

} // namespace gradus::pbt
