#include "pbt/inputs/shrinking.h"

#include "pbt/inputs/generator.h"
#include "pbt/inputs/literals.h"

#include <fmt/core.h>
#include <rapidcheck/seq/Operations.h>
#include <rapidcheck/shrink/Shrink.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace gradus::pbt::inputs {
namespace {

constexpr uint64_t most_shrinking_effort = 60'000'000;

constexpr int64_t most_runs_of_array = 32;

using Spot = std::pair<size_t, Position>;

bool is_number(const Cell& cell) {
    return !cell.slot.type->is_pointer();
}

Number simplest(const Slot& slot) {
    return slot.is_in_string ? simplest_character : 0;
}

Number distance_from_simplest(const Cell& cell) {
    if (!is_number(cell))
        return is_zero(cell.value) ? 0 : 1;
    if (const double* real = std::get_if<double>(&cell.value))
        return 2 * magnitude(static_cast<Number>(*real)) + (*real < 0) +
               (*real == std::trunc(*real) ? 0 : 2 + real_literal(*real, cell.slot).size());
    const Number value = std::get<Number>(cell.value);
    return 2 * magnitude(value - simplest(cell.slot)) + (value < 0);
}

/// Less is simpler, and no input has endlessly many below it.
auto complexity(const Input& input) {
    int64_t bytes = 0, characters = 0;
    Number distance = 0;
    for (const Block& block : input.blocks) {
        bytes += block.size;
        for (const auto& [position, cell] : block.cells) {
            characters += cell.slot.is_in_string ? 1 : 0;
            distance += distance_from_simplest(cell);
        }
    }
    return std::tuple(input.nodes(), input.blocks.size(), bytes, characters, distance);
}

/// Nearest to `target` first.
std::vector<Number> integers_towards(Number value, Number target) {
    std::vector<Number> values;
    const Number sign = value < target ? -1 : 1;
    const auto distance = static_cast<uint64_t>(std::min<Number>(magnitude(value - target), UINT64_MAX));
    rc::seq::forEach(rc::shrink::towards<uint64_t>(distance, 0),
                     [&](uint64_t each) { values.push_back(target + sign * each); });
    values.insert(values.end(), {target + sign * distance, magnitude(value)});
    return values;
}

/// A float becomes a whole number, or loses digits.
std::vector<Value> simpler_values(const Cell& cell) {
    std::vector<Value> values;
    if (const double* real = std::get_if<double>(&cell.value)) {
        const auto add = [&](double value) { values.emplace_back(cell.slot.rounded(value)); };
        for (const Number whole : integers_towards(static_cast<Number>(*real), 0))
            add(static_cast<double>(whole));
        for (const double value : {1.0, std::fabs(*real), std::trunc(*real) + std::copysign(0.5, *real)})
            add(value);
        for (int digits = 1; digits < std::numeric_limits<double>::max_digits10; ++digits)
            add(std::strtod(fmt::format("{:.{}g}", *real, digits).c_str(), nullptr));
    } else {
        std::ranges::copy(integers_towards(std::get<Number>(cell.value), simplest(cell.slot)),
                          std::back_inserter(values));
    }
    std::erase(values, cell.value);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

/// Whether a fault may rest on the two being equal, or nearly so.
bool are_akin(const Cell& a, const Cell& b) {
    const double *one = std::get_if<double>(&a.value), *other = std::get_if<double>(&b.value);
    if (one != nullptr && other != nullptr)
        return std::fabs(*one - *other) <= std::max(std::fabs(*one), 1.0) / 100;
    return is_number(b) && a.value == b.value;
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
            for_each_spot([&](const Spot& spot) { return shorten_string(spot); });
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
                            block.replace(first, run, 0);
                        else if (block.count() == 1)
                            lower_indices(block, first, run, count);
                    }
                };
                if ((count == 1 && best_.blocks[index].is_node()) ||
                    !(adopts([&](Input& input) { remove(input, false); }) ||
                      adopts([&](Input& input) { remove(input, true); }) ||
                      adopts([&](Input& input) { input.blocks[index].replace(first, run, 0); })))
                    first += run;
            }
        }
    }

    /// For a string in a buffer that keeps its size. It ends at the character, or loses just that.
    bool shorten_string(const Spot& spot) {
        const auto drop = [&](Input& input) {
            std::map<Position, Cell>& cells = input.blocks[spot.first].cells;
            for (Position at = spot.second; cells.contains(at) && cells[at].slot.is_in_string; at += 8)
                cells[at].value = cells.contains(at + 8) ? cells[at + 8].value : Value();
        };
        return cell_at(best_, spot).slot.is_in_string && (adopts_value(spot, Number()) || adopts(drop));
    }

    /// A long array that cannot be shortened has too many numbers to try one by one.
    void clear_numbers(size_t index, Position begin, Position end) {
        const auto uncleared = [&](Input& input) {
            std::vector<Cell*> cells;
            Block& block = input.blocks[index];
            for (auto each = block.cells.lower_bound(begin); each != block.cells.end() && each->first < end;
                 ++each)
                if (is_number(each->second) && distance_from_simplest(each->second) != 0)
                    cells.push_back(&each->second);
            return cells;
        };
        const auto clear = [&](Input& input) {
            for (Cell* cell : uncleared(input))
                cell->value = simplest(cell->slot);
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

    static std::vector<Cell*> cells_where(Input& input, const std::function<bool(const Cell&)>& test) {
        std::vector<Cell*> cells;
        for (Block& block : input.blocks)
            for (auto& [position, cell] : block.cells)
                if (test(cell))
                    cells.push_back(&cell);
        return cells;
    }

    /// Most code only compares its keys, so 0, 1, 2, ... in the same order will do.
    void rank_numbers() {
        adopts([](Input& input) {
            const std::vector<Cell*> keys = cells_where(input, [](const Cell& cell) {
                return cell.slot.type->kind == ir::Type::Kind::Integer && !cell.slot.is_character();
            });
            std::map<Number, Number> ranks;
            for (const Cell* key : keys)
                ranks[std::get<Number>(key->value)];
            for (Number next = 0; auto& [value, rank] : ranks)
                rank = next++;
            for (Cell* key : keys)
                key->value = ranks[std::get<Number>(key->value)];
        });
    }

    /// Alone, or together with all that are akin to it. Floats then keep their distances.
    bool lower_number(const Spot& spot) {
        const Cell cell = cell_at(best_, spot);
        if (!is_number(cell) || distance_from_simplest(cell) == 0)
            return false;
        const auto is_akin = [&](const Cell& other) { return are_akin(cell, other); };
        const auto lower_all = [&](Input& input, const Value& value) {
            for (Cell* other : cells_where(input, is_akin)) {
                const double* real = std::get_if<double>(&other->value);
                other->value = real == nullptr ? value
                                               : other->slot.rounded(std::get<double>(value) +
                                                                     (*real - std::get<double>(cell.value)));
                other->is_pinned = true;
            }
        };
        const bool has_kin = cells_where(best_, is_akin).size() > 1;
        return std::ranges::any_of(simpler_values(cell), [&](const Value& value) {
            return adopts_value(spot, value) ||
                   (has_kin && adopts([&](Input& input) { lower_all(input, value); }));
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
