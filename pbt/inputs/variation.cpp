#include "pbt/inputs/variation.h"

#include "pbt/inputs/phrases.h"

#include <algorithm>

namespace gradus::pbt::inputs {
namespace {

bool is_text(const Block& block) {
    return block.variable == nullptr && Slot{block.type}.is_byte();
}

/// The piece is put in, or takes the place of as many bytes or of all the rest.
void splice(Block& block, std::string piece, Dice& dice) {
    const int64_t length =
        block.is_string ? std::ranges::count_if(
                              block.cells, [](const auto& each) { return each.second.slot.is_in_string; })
                        : block.size;
    const int64_t first = dice.percent(35) ? length : static_cast<int64_t>(dice.below(length + 1));
    const int64_t count = std::min(dice.pick<int64_t>({0, std::ssize(piece), length}), length - first);
    if (count > 0 && dice.percent(10))
        piece.clear();
    block.replace(first, count, std::ssize(piece));
    const Slot slot = {block.type, nullptr, block.is_string};
    for (size_t i = 0; i < piece.size(); ++i)
        block.cells[bits_of(first + i)] = {slot, slot.wrapped(piece[i])};
}

/// Whatever was the size of a block most likely stood for it.
void follow_size(Input& input, Number before, Number after) {
    for (Block& block : input.blocks)
        for (auto& [position, cell] : block.cells)
            if (block.count() == 1 && !is_text(block) && cell.value == Value(before) &&
                cell.slot.type->is_integral())
                cell.value = after;
}

/// A gap would spoil a word, so half the time there is none in a text. A small input still gets about one.
void leave_gaps(Input& input, Dice& dice) {
    const bool keeps_texts = dice.percent(50);
    const auto may_go = [&](const auto& each) { return !keeps_texts || !each.second.slot.is_character(); };
    double count = 1;
    for (const Block& block : input.blocks)
        count += static_cast<double>(std::ranges::count_if(block.cells, may_go));
    const double share = std::max(dice.pick({5.0, 15.0, 40.0}), 100 / count);
    for (Block& block : input.blocks)
        std::erase_if(block.cells, [&](const auto& each) {
            return may_go(each) && dice.percent(block.variable != nullptr ? 30 : share);
        });
}

} // namespace

Input varied(Input input, const Premises& premises, const Recipe& recipe, Dice& dice) {
    std::vector<Block*> texts;
    for (Block& block : input.blocks)
        if (is_text(block))
            texts.push_back(&block);
    if (!texts.empty() && dice.percent(70)) {
        Block& block = *dice.pick(texts);
        const int64_t size = block.size;
        splice(block,
               Phrases(dice, recipe.size, premises.landmarks, recipe.may_be_wild).piece(block.is_string),
               dice);
        follow_size(input, size, block.size);
        return input;
    }
    leave_gaps(input, dice);
    return input;
}

} // namespace gradus::pbt::inputs
