#include "pbt/inputs/generator.h"

#include "pbt/inputs/command_line.h"
#include "pbt/inputs/completion.h"
#include "pbt/inputs/search.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::pbt::inputs {

Generated generate(const Premises& premises, const Recipe& recipe, Dice& dice) {
    Generated result;
    if (premises.is_main()) {
        result.input = command_line(premises.function, recipe, dice);
    } else {
        Draws draws(dice, recipe.size, premises.landmarks, recipe.may_be_wild);
        Search search(premises, recipe.guide, draws);
        if (const std::optional<Sketch> sketch = search.run())
            result.input = complete(*sketch, search.store, premises, recipe.guide, draws);
        result.obstacle = search.obstacle;
        result.effort = search.store.effort;
    }
    if (result.input) {
        result.input->guesses_links |= std::ranges::any_of(
            premises.descriptions, [](const auto& choices) { return choices.size() > 1; });
        if (premises.landmarks.draws_randomly)
            result.input->seed = recipe.guide.is_strict ? recipe.guide.input->seed : dice.below(1'000'000);
    }
    return result;
}

std::string hindrance(const Premises& premises) {
    if (premises.function.is_variadic)
        return "it takes a variable number of arguments, of which no contract can speak";
    for (const ir::Variable* parameter : premises.function.contract.parameters) {
        const ir::Type& type = *parameter->type;
        if (type.kind == ir::Type::Kind::Opaque || (type.kind == ir::Type::Kind::Float && type.size < 4) ||
            (type.is_pointer() && type.element->prefix.find("__va_list_tag") != std::string::npos))
            return fmt::format("no value of the type of '{}' can be generated", parameter->source_name);
        if (type.is_pointer() && type.element->kind == ir::Type::Kind::Function &&
            premises.callbacks_for(type).empty())
            return fmt::format("the file defines no function to pass as '{}'", parameter->source_name);
    }
    return "";
}

} // namespace gradus::pbt::inputs
