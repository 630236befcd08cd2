#include "pbt/inputs/shrinking.h"

#include "pbt/inputs/draws.h"
#include "pbt/inputs/generator.h"

#include <rapidcheck/seq/Operations.h>
#include <rapidcheck/shrink/Shrink.h>

#include <algorithm>
#include <unordered_set>

namespace gradus::pbt::inputs {
namespace {

constexpr uint64_t most_shrinking_effort = 60'000'000;

constexpr int64_t most_runs_of_array = 32;

using Spot = std::pair<size_t, Position>;

bool is_number(const Cell& cell) {
    return !cell.slot.type->is_pointer();
}

Number distance_from_simplest(const Block& block, const Cell& cell) {
    if (!is_number(cell))
        return cell.value == Value(Number()) ? 0 : 1;
    const Number value = std::get<Number>(cell.value);
    if (cell.slot.is_float())
        return 2 * magnitude(value / float_unit) + (value < 0) + (value % float_unit != 0 ? 5 : 0) +
               (value % (float_unit / 8) != 0 ? 5 : 0);
    return block.is_string && value == 0
               ? 0
               : 2 * magnitude(value - simplest(cell.slot, block.is_string)) + (value < 0);
}

/// Less is simpler, and no input has endlessly many below it.
auto complexity(const Input& input) {
    int64_t bytes = 0;
    Number distance = 0;
    for (const Block& block : input.blocks) {
        bytes += block.size;
        for (const auto& [position, cell] : block.cells)
            distance += distance_from_simplest(block, cell);
    }
    return std::tuple(input.nodes(), input.blocks.size(), bytes, distance);
}

/// Nearest to `target` first.
std::vector<Number> values_towards(Number value, Number target, Number unit) {
    std::vector<Number> values;
    const Number sign = value < target ? -1 : 1;
    const auto distance =
        static_cast<uint64_t>(std::min<Number>(magnitude(value - target) / unit, UINT64_MAX));
    rc::seq::forEach(rc::shrink::towards<uint64_t>(distance, 0),
                     [&](uint64_t each) { values.push_back(target + sign * each * unit); });
    values.insert(values.end(), {target + sign * distance * unit, magnitude(value)});
    std::erase(values, value);
    return values;
}

/// Takes elements out of a block, and moves the rest down.
void remove_elements(Block& block, int64_t first, int64_t count) {
    const auto stride = static_cast<Position>(block.type->size * 8);
    std::map<Position, Cell> cells;
    for (const auto& [position, cell] : block.cells)
        if (position < first * stride || position >= (first + count) * stride)
            cells.emplace(position < first * stride ? position : position - count * stride, cell);
    block.cells = std::move(cells);
    block.size -= count * stride / 8;
}

class Shrinker {
public:
    Shrinker(const Premises& premises, Input input, size_t most_runs,
             const std::function<bool(const Input&)>& test)
        : premises_(premises), best_(std::move(input)), runs_left_(most_runs), still_fails_(test) {}

    Input run() && {
        for (auto before = complexity(best_);; before = complexity(best_)) {
            for_each_spot([&](const Spot& spot) { return shorten_link(spot); });
            for (size_t block = 0; block < best_.blocks.size(); ++block)
                shorten_array(block);
            for (size_t block = 0; block < best_.blocks.size(); ++block)
                clear_numbers(block, 0, best_.blocks[block].size * 8);
            rank_numbers();
            for_each_spot([&](const Spot& spot) { return lower_number(spot); });
            if (complexity(best_) == before)
                return std::move(best_);
        }
    }

private:
    [[nodiscard]] bool is_spent() const { return runs_left_ == 0 || effort_ > most_shrinking_effort; }

    /// Whether the edit has led to a better input.
    bool adopts(const std::function<void(Input&)>& edit) {
        if (is_spent())
            return false;
        Input edited = best_;
        edit(edited);
        Dice dice(0, 0);
        Generated mended = generate(premises_, {.size = 1, .guide = {&edited, true}}, dice);
        effort_ += mended.effort + 500;
        for (const Block& block : edited.blocks)
            effort_ += 10 * block.cells.size();
        if (!mended.input || complexity(*mended.input) >= complexity(best_) ||
            !tried_.insert(mended.input->identity()).second)
            return false;
        --runs_left_;
        if (!still_fails_(*mended.input))
            return false;
        best_ = std::move(*mended.input);
        return true;
    }

    /// Stays at a cell for as long as `improve` succeeds. The input may have changed in any way by then.
    void for_each_spot(const std::function<bool(const Spot&)>& improve) {
        for (Spot spot = {0, 0}; spot.first < best_.blocks.size() && !is_spent();) {
            const std::map<Position, Cell>& cells = best_.blocks[spot.first].cells;
            const auto next = cells.lower_bound(spot.second);
            if (next == cells.end()) {
                spot = {spot.first + 1, 0};
                continue;
            }
            spot.second = next->first;
            if (!improve(spot))
                ++spot.second;
        }
    }

    static Cell& cell_at(Input& input, const Spot& spot) {
        return input.blocks[spot.first].cells.at(spot.second);
    }

    bool adopts_value(const Spot& spot, const Value& value) {
        return adopts([&](Input& input) { cell_at(input, spot) = {cell_at(input, spot).slot, value, true}; });
    }

    /// Drops all that a pointer leads to, or skips one node on the way to its like.
    bool shorten_link(const Spot& spot) {
        const Cell cell = cell_at(best_, spot);
        const Address* target = std::get_if<Address>(&cell.value);
        if (target == nullptr)
            return false;
        const size_t skipped = target->block;
        std::vector<Value> successors = {Number()};
        for (const auto& [position, next] : best_.blocks[skipped].cells)
            if (std::holds_alternative<Address>(next.value) && is_same_type(*next.slot.type, *cell.slot.type))
                successors.push_back(next.value);
        return std::ranges::any_of(successors, [&](const Value& successor) {
            return adopts_value(spot, successor) ||
                   adopts([&](Input& input) { bypass(input, skipped, successor); });
        });
    }

    /// For a node that has several pointers to it, as the last of a queue does.
    static void bypass(Input& input, size_t skipped, const Value& successor) {
        for (Block& block : input.blocks)
            for (auto& [position, cell] : block.cells)
                if (cell.value == Value(Address{skipped}))
                    cell.value = successor;
    }

    /// Removes runs of elements, from one block or from all of its length. Numbers that were that length, or
    /// one less, follow.
    void shorten_array(size_t index) {
        const auto length = [&] {
            const Block* block = index < best_.blocks.size() ? &best_.blocks[index] : nullptr;
            return block == nullptr || block->variable != nullptr
                       ? 0
                       : block->count() - (block->is_string ? 1 : 0);
        };
        // A long one that keeps its length under all these edits most likely has to.
        for (int64_t run = length(); run > 0 && run >= length() / most_runs_of_array && !is_spent();
             run /= 2) {
            for (int64_t first = 0; first + run <= length() && !is_spent();) {
                const int64_t count = best_.blocks[index].count();
                const auto remove = [&](Input& input, bool from_all) {
                    for (size_t other = 0; other < input.blocks.size(); ++other) {
                        Block& block = input.blocks[other];
                        if (other == index ||
                            (from_all && block.variable == nullptr && block.count() == count))
                            remove_elements(block, first, run);
                        else if (block.count() == 1)
                            lower_indices(block, first, run, count);
                    }
                };
                if ((count == 1 && best_.blocks[index].is_node()) ||
                    !(adopts([&](Input& input) { remove(input, false); }) ||
                      adopts([&](Input& input) { remove(input, true); }) ||
                      adopts([&](Input& input) { remove_elements(input.blocks[index], first, run); })))
                    first += run;
            }
        }
    }

    /// A long array that cannot be shortened has too many numbers to try one by one.
    void clear_numbers(size_t index, Position begin, Position end) {
        const auto uncleared = [&](Input& input) {
            std::vector<Cell*> cells;
            Block& block = input.blocks[index];
            for (auto each = block.cells.lower_bound(begin); each != block.cells.end() && each->first < end;
                 ++each)
                if (is_number(each->second) && distance_from_simplest(block, each->second) != 0)
                    cells.push_back(&each->second);
            return cells;
        };
        const auto clear = [&](Input& input) {
            for (Cell* cell : uncleared(input))
                cell->value = simplest(cell->slot, input.blocks[index].is_string);
        };
        if (is_spent() || index >= best_.blocks.size() || uncleared(best_).size() < 4 || adopts(clear))
            return;
        clear_numbers(index, begin, (begin + end) / 2);
        clear_numbers(index, (begin + end) / 2, end);
    }

    static void lower_indices(Block& block, int64_t first, int64_t run, int64_t count) {
        for (auto& [position, cell] : block.cells) {
            Number* value =
                cell.slot.type->kind == ir::Type::Kind::Integer ? &std::get<Number>(cell.value) : nullptr;
            if (value != nullptr && *value >= std::max(first + run, count - 1) && *value <= count)
                *value -= run;
        }
    }

    static void for_each_integer(Input& input, const std::function<void(Cell&)>& visit) {
        for (Block& block : input.blocks)
            for (auto& [position, cell] : block.cells)
                if (cell.slot.type->kind == ir::Type::Kind::Integer && !block.is_string)
                    visit(cell);
    }

    /// Most code only compares its keys, so 0, 1, 2, ... in the same order will do.
    void rank_numbers() {
        adopts([](Input& input) {
            std::set<Number> values;
            for_each_integer(input, [&](Cell& cell) { values.insert(std::get<Number>(cell.value)); });
            const std::vector<Number> sorted(values.begin(), values.end());
            for_each_integer(input, [&](Cell& cell) {
                cell.value =
                    Number{std::ranges::lower_bound(sorted, std::get<Number>(cell.value)) - sorted.begin()};
            });
        });
    }

    /// Alone, or together with all its equals.
    bool lower_number(const Spot& spot) {
        const Cell cell = cell_at(best_, spot);
        const bool is_in_string = best_.blocks[spot.first].is_string;
        if (!is_number(cell) || distance_from_simplest(best_.blocks[spot.first], cell) == 0)
            return false;
        size_t equals = 0;
        for_each_integer(best_, [&](const Cell& other) { equals += other.value == cell.value; });
        const auto lower_equals = [&](Input& input, Number value) {
            for_each_integer(input, [&](Cell& other) {
                if (other.value == cell.value)
                    other = {other.slot, value, true};
            });
        };
        return std::ranges::any_of(
            values_towards(std::get<Number>(cell.value), simplest(cell.slot, is_in_string),
                           cell.slot.is_float() ? float_unit : 1),
            [&](Number value) {
                return adopts_value(spot, value) ||
                       (equals > 1 && adopts([&](Input& input) { lower_equals(input, value); }));
            });
    }

    const Premises& premises_;
    Input best_;
    size_t runs_left_;
    uint64_t effort_ = 0;
    const std::function<bool(const Input&)>& still_fails_;
    std::unordered_set<std::string> tried_;
};

} // namespace

Input shrink(const Premises& premises, Input input, size_t most_runs,
             const std::function<bool(const Input&)>& still_fails) {
    return Shrinker(premises, std::move(input), most_runs, still_fails).run();
}

} // namespace gradus::pbt::inputs
