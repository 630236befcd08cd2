#include "pbt/inputs/command_line.h"

#include <algorithm>

namespace gradus::pbt::inputs {
namespace {

/// The words of the guide after the program's name, with their digits only.
std::vector<std::string> guided_words(const Input& guide) {
    std::vector<std::string> words;
    for (size_t index = 0; index < guide.blocks.size(); ++index) {
        if (!guide.blocks[index].is_string)
            continue;
        std::string& word = words.emplace_back();
        for (const auto& [position, cell] : guide.blocks[index].cells)
            if (const Number character = std::get<Number>(cell.value); character != 0)
                word += static_cast<char>(character >= '0' && character <= '9' ? character : '0');
    }
    const Number count = std::get<Number>(guide.blocks[0].cells.at(0).value);
    words.resize(static_cast<size_t>(std::clamp<Number>(count, 1, words.size())));
    words.erase(words.begin());
    std::erase(words, "");
    return words;
}

} // namespace

Input command_line(const ir::Function& main, const Recipe& recipe, Dice& dice) {
    const std::vector<const ir::Variable*>& parameters = main.contract.parameters;
    Input input;
    for (const ir::Variable* parameter : parameters)
        input.blocks.push_back(
            {parameter, parameter->type, nullptr, static_cast<int64_t>(parameter->type->size)});
    if (parameters.size() < 2)
        return input;

    std::vector<std::string> words(std::min<size_t>(dice.below(3), recipe.size - 1));
    for (std::string& word : words)
        word = std::to_string(dice.below(recipe.size + 1));
    if (recipe.guide.is_strict)
        words = guided_words(*recipe.guide.input);
    words.insert(words.begin(), "program");

    const ir::Type* word_type = parameters[1]->type->element;
    const size_t vector = input.blocks.size();
    const auto end = static_cast<int64_t>(words.size() * 8);
    input.blocks[0].cells[0] = {{parameters[0]->type}, Number{words.size()}};
    for (size_t i = 1; i < parameters.size(); ++i)
        input.blocks[i].cells[0] = {{parameters[i]->type}, Address{vector, i == 1 ? 0 : end}};
    input.blocks.push_back({nullptr, word_type, parameters[1]->type, end + 8});
    input.blocks[vector].cells[end * 8] = {{word_type}, Number()};
    for (size_t i = 0; i < words.size(); ++i) {
        input.blocks[vector].cells[static_cast<Position>(i * 64)] = {{word_type},
                                                                     Address{input.blocks.size()}};
        Block& text = input.blocks.emplace_back(Block{
            nullptr, word_type->element, word_type, static_cast<int64_t>(words[i].size() + 1), false, true});
        for (int64_t at = 0; at < text.size; ++at)
            text.cells[at * 8] = {{text.type}, Number{words[i].c_str()[at]}};
    }
    return input;
}

} // namespace gradus::pbt::inputs
