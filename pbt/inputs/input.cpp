#include "pbt/inputs/input.h"

#include "ir/overloaded.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::pbt::inputs {

Number number_in(const Value& value) {
    const double* real = std::get_if<double>(&value);
    return real != nullptr ? from_real(*real) : std::get<Number>(value);
}

bool is_zero(const Value& value) {
    return value == Value(Number()) || value == Value(0.0);
}

void Block::replace(int64_t first, int64_t old_count, int64_t new_count) {
    const Position stride = bits_of(type->size), shift = (new_count - old_count) * stride;
    std::map<Position, Cell> moved;
    for (const auto& [position, cell] : cells)
        if (position < first * stride || position >= (first + old_count) * stride)
            moved.emplace(position < first * stride ? position : position + shift, cell);
    cells = std::move(moved);
    size += shift / 8;
}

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
                [&](double real) { fmt::format_to(out, "{}", real); },
                [&](const Address& address) { fmt::format_to(out, "{}+{}", address.block, address.offset); },
                [&](const ir::Function* function) { text += function->name; }, [&](Stream) { text += '>'; });
        }
    }
    return text;
}

} // namespace gradus::pbt::inputs
