#include "pbt/inputs/input.h"

#include "ir/overloaded.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::pbt::inputs {

size_t Input::nodes() const {
    return std::ranges::count_if(blocks, &Block::is_node);
}

std::string Input::identity() const {
    std::string text = std::to_string(seed);
    const auto out = std::back_inserter(text);
    for (const Block& block : blocks) {
        fmt::format_to(out, "[{}", block.size);
        for (const auto& [position, cell] : block.cells) {
            fmt::format_to(out, " {}=", position);
            match(
                cell.value, [&](Number number) { fmt::format_to(out, "{}", number); },
                [&](const Address& address) { fmt::format_to(out, "{}+{}", address.block, address.offset); },
                [&](const ir::Function* function) { text += function->name; }, [&](Stream) { text += '>'; });
        }
    }
    return text;
}

const Number* Input::number_at(const Address& address) const {
    const std::map<Position, Cell>& cells = blocks[address.block].cells;
    const auto found = cells.find(address.offset * 8);
    return found != cells.end() ? std::get_if<Number>(&found->second.value) : nullptr;
}

} // namespace gradus::pbt::inputs
