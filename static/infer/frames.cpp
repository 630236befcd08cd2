#include "static/infer/frames.h"

#include "static/control_flow.h"
#include "static/effects.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::infer {
namespace {

/// Any other result points into what the caller has already.
bool may_allocate(const ir::Function& function, const Guesses& guesses) {
    const auto allocates = [&](const ir::Instruction& instruction) {
        const auto* call = std::get_if<ir::Call>(&instruction.node);
        if (call == nullptr || call->callee == nullptr)
            return std::holds_alternative<ir::Allocate>(instruction.node) ||
                   std::holds_alternative<ir::Reallocate>(instruction.node);
        const auto is_of_its_result = [&](const Guess& guess) {
            return guess.kind == Guess::Kind::Ownership &&
                   guess.site == Site{call->callee->source_name, Site::Kind::Ensures};
        };
        return call->callee->result->is_pointer() &&
               (owns_anything(call->callee->contract.postcondition.formula) ||
                std::ranges::any_of(guesses, is_of_its_result));
    };
    return std::ranges::any_of(function.body->blocks, [&](const ir::Block& block) {
        return std::ranges::any_of(block.instructions, allocates);
    });
}

} // namespace

Guesses guess_kept_memory(const ir::Function& function, const Survey& survey) {
    const ir::Clause& precondition = function.contract.precondition;
    const verifier::ControlFlow flow(*function.body);
    Guesses guesses;
    for (const auto& [site, head] : survey.loops_of(function)) {
        const verifier::ControlFlow::Cycle* cycle = flow.cycle_at(head);
        if (cycle == nullptr || !verifier::effects_of(*function.body, cycle->blocks).moves_ownership)
            continue;
        for (const ir::Part& part : precondition.formula)
            if (part.conjunct && names_memory(part) && !is_loan(part) &&
                !std::holds_alternative<ir::Part::Choice>(part.node))
                guesses.push_back(
                    {site, Guess::Kind::Ownership, {{precondition.conjuncts[*part.conjunct].text}}});
    }
    return guesses;
}

Guesses guess_returned_memory(const ir::Function& function, const Guesses& guesses) {
    const Site site{function.source_name, Site::Kind::Ensures};
    Guesses returned;
    for (const Guess& guess : guesses) {
        if (guess.site != Site{function.source_name, Site::Kind::Requires} ||
            guess.kind != Guess::Kind::Ownership)
            continue;
        Guess same{site, Guess::Kind::Return};
        for (const Wording& wording : guess.wordings)
            if (wording.text.find("readable(") == std::string::npos && !wording.text.starts_with("cstring("))
                same.wordings.push_back({wording.text});
        if (!same.wordings.empty())
            returned.push_back(std::move(same));
    }
    if (function.result->is_pointer() && function.result->element->size > 0 &&
        may_allocate(function, guesses))
        for (const char* part : {"acc(*\\result)", "freeable(\\result)"})
            returned.push_back(
                {site, Guess::Kind::Ownership, {{part}, {fmt::format("\\result != NULL ==> {}", part)}}});
    return returned;
}

} // namespace gradus::infer
