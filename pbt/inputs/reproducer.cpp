#include "pbt/inputs/reproducer.h"

#include "ir/c_syntax.h"
#include "ir/overloaded.h"
#include "pbt/inputs/literals.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::pbt::inputs {
namespace {

constexpr int64_t largest_local = 1 << 16, most_zeros_shown = 12;

std::vector<std::string> words_of(const std::string& text) {
    std::vector<std::string> words(1);
    for (const char character : text) {
        if (std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_')
            words.back() += character;
        else if (!words.back().empty())
            words.emplace_back();
    }
    std::erase(words, "");
    return words;
}

/// It is just so many elements.
bool is_whole(const Block& block) {
    return block.size == block.count() * static_cast<int64_t>(block.type->size) &&
           flexible_member(*block.type) == nullptr;
}

bool is_array(const Block& block) {
    return block.variable == nullptr && flexible_member(*block.type) == nullptr &&
           (block.count() != 1 || block.is_string);
}

/// Such as `[2].key`, from the variable or the array.
std::optional<std::string> path_to(const Block& block, Position position) {
    const Slot& slot = block.cells.at(position).slot;
    if (!is_array(block))
        return designator(*block.type, position, slot);
    const auto stride = static_cast<Position>(block.type->size * 8);
    const std::optional<std::string> rest = designator(*block.type, position % stride, slot);
    return rest ? std::optional(fmt::format("[{}]{}", position / stride, *rest)) : std::nullopt;
}

/// An array of bytes that is best written as a string literal.
struct TextArray {
    std::string path;
    std::string bytes; ///< Zeros follow them.
    Position end;
};

std::optional<TextArray> text_from(const Block& block, Position start) {
    constexpr std::string_view first_index = "[0]";
    const std::optional<std::string> path = path_to(block, start);
    if (!path || !path->ends_with(first_index))
        return std::nullopt;
    TextArray text{path->substr(0, path->size() - first_index.size()), "", start};
    for (auto each = block.cells.find(start); each != block.cells.end() && each->second.slot.is_byte();
         ++each) {
        const auto index = static_cast<size_t>((each->first - start) / 8);
        if (path_to(block, each->first) != fmt::format("{}[{}]", text.path, index))
            break;
        text.bytes.resize(index);
        text.bytes += static_cast<char>(std::get<Number>(each->second.value));
        text.end = each->first + 8;
    }
    if (text.path.empty() && text.end <= block.cells.rbegin()->first)
        return std::nullopt;
    text.bytes = without_final_zeros(text.bytes);
    const Slot& slot = block.cells.at(start).slot;
    const bool is_string =
        slot.is_in_string || block.is_string || (slot.is_character() && text.bytes.empty());
    return text.end > start && (is_string || reads_as_text(text.bytes)) ? std::optional(text) : std::nullopt;
}

/// The text of a block that holds one string and nothing else.
std::optional<std::string> string_literal(const Block& block) {
    const auto text = block.is_string && block.cells.contains(0) ? text_from(block, 0) : std::nullopt;
    return text && std::ssize(text->bytes) + 1 == block.size ? std::optional(ir::quote(text->bytes))
                                                             : std::nullopt;
}

class Writer {
public:
    Writer(const Input& input, const ir::Function& function, const std::string& callee, Style style)
        : input_(input), function_(function), style_(style), names_(input.blocks.size()),
          is_declared_(input.blocks.size()) {
        choose_names(callee);
        const size_t count = input.blocks.size();
        for (size_t block = 0; block < count; ++block)
            if (home(block) == Home::Heap)
                allocate(block);
        // Pointers mostly lead to later blocks.
        for (size_t block = count; block-- > 0;)
            if (home(block) == Home::Local)
                define(block);
        for (size_t block = 0; block < count; ++block)
            if (home(block) == Home::Heap || home(block) == Home::Global)
                fill(block);
        for (const auto& [block, position] : postponed_)
            assign(block, position);

        std::vector<std::string> arguments;
        for (size_t block = 0; block < function.contract.parameters.size(); ++block) {
            const auto& cells = input.blocks[block].cells;
            arguments.push_back(home(block) != Home::Inline ? names_[block]
                                : cells.empty()             ? "0"
                                                            : value_text(cells.begin()->second));
        }
        add(fmt::format("{}({});", callee, fmt::join(arguments, ", ")));
    }

    Statements result;

private:
    enum class Home { Inline, Local, Heap, Global };

    [[nodiscard]] Home home(size_t index) const {
        const Block& block = input_.blocks[index];
        if (block.variable != nullptr)
            return block.variable->is_memory() ? Home::Global
                   : block.type->is_scalar()   ? Home::Inline
                                               : Home::Local;
        if (style_ == Style::C0)
            return string_literal(block) ? Home::Inline : Home::Heap;
        // Under `?` the function may free whatever it is given.
        const bool is_known_to_stay = function_.contract.precondition.is_precise ||
                                      function_.source_name == "main" ||
                                      (block.type->is_pointer() && block.count() == 1);
        const bool may_be_freed = block.is_freeable || !is_known_to_stay;
        const bool fits_local = block.size > 0 && block.size <= largest_local && is_whole(block);
        return style_ == Style::Natural && !may_be_freed && fits_local ? Home::Local : Home::Heap;
    }

    /// After the parameter or the field that points to it, or after its type.
    void choose_names(const std::string& callee) {
        std::set<std::string> taken = {callee, "main", "calloc", "memcpy", "memset"};
        std::map<std::string, unsigned> counts;
        for (const Block& block : input_.blocks) {
            for (const ir::Type* type : {block.type, block.pointer_type})
                if (type != nullptr && type->declare().find("struct ") == std::string::npos)
                    for (const std::string& word : words_of(type->declare()))
                        taken.insert(word);
            if (block.variable != nullptr && block.variable->is_memory())
                taken.insert(block.variable->source_name);
        }
        const auto give = [&](size_t block, const std::string& stem, bool is_numbered) {
            std::string name = stem;
            while ((is_numbered && name == stem) || !taken.insert(name).second)
                name = stem + std::to_string(++counts[stem]);
            names_[block] = name;
        };
        for (size_t index = 0; index < input_.blocks.size(); ++index) {
            const Block& block = input_.blocks[index];
            const std::string own = block.variable == nullptr || block.variable->source_name.empty()
                                        ? "argument"
                                        : block.variable->source_name;
            const Address* target =
                block.cells.empty() ? nullptr : std::get_if<Address>(&block.cells.begin()->second.value);
            if (home(index) == Home::Global) {
                names_[index] = own;
            } else if (block.variable != nullptr && home(index) == Home::Local) {
                give(index, own, false);
            } else if (block.variable != nullptr) {
                if (target != nullptr && names_[target->block].empty() &&
                    input_.blocks[target->block].variable == nullptr)
                    give(target->block, own, false);
            } else if (names_[index].empty()) {
                std::string stem = block.is_node()   ? words_of(block.type->prefix).back()
                                   : block.is_string ? "text"
                                                     : "data";
                stem.front() = static_cast<char>(std::tolower(static_cast<unsigned char>(stem.front())));
                give(index, stem, true);
            }
        }
    }

    void add(std::string line) { result.lines.push_back(std::move(line)); }

    [[nodiscard]] std::string start_of(size_t index) const {
        const Block& block = input_.blocks[index];
        const bool decays = home(index) == Home::Heap || is_array(block) ||
                            (block.variable != nullptr && block.type->kind == ir::Type::Kind::Array);
        return (decays ? "" : "&") + names_[index];
    }

    [[nodiscard]] std::string pointer_text(const Address& address, const ir::Type& type) const {
        const Block& block = input_.blocks[address.block];
        if (home(address.block) == Home::Inline)
            return string_literal(block).value_or("0");
        const ir::Type& element = block.variable != nullptr && block.type->kind == ir::Type::Kind::Array
                                      ? *block.type->element
                                      : *block.type;
        const auto stride = static_cast<int64_t>(std::max<uint64_t>(element.size, 1));
        const bool is_typed = style_ == Style::C0 ||
                              (style_ != Style::Cautious && (is_same_type(element, *type.element) ||
                                                             type.element->kind == ir::Type::Kind::Void));
        const std::string start = start_of(address.block);
        if (address.offset == 0)
            return is_typed ? start : "(void*)" + start;
        if (is_typed && address.offset % stride == 0)
            return fmt::format("{} + {}", start, address.offset / stride);
        return fmt::format("(void*)((char*){} + {})", start, address.offset);
    }

    [[nodiscard]] std::string value_text(const Cell& cell) const {
        return match(
            cell.value,
            [&](Number number) {
                if (!cell.slot.type->is_pointer())
                    return integer_literal(number, cell.slot, style_);
                return number != 0                 ? fmt::format("(void*){}", number)
                       : style_ == Style::Cautious ? "0"
                                                   : "NULL";
            },
            [&](double real) { return real_literal(real, cell.slot); },
            [&](const Address& address) { return pointer_text(address, *cell.slot.type); },
            [](const ir::Function* function) { return function->source_name; },
            [](Stream) { return std::string("stdout"); });
    }

    [[nodiscard]] std::string place_at(size_t index, const std::string& path) const {
        const std::string& name = names_[index];
        return home(index) != Home::Heap || is_array(input_.blocks[index]) ? name + path
               : path.starts_with('.')                                     ? name + "->" + path.substr(1)
               : path.empty()                                              ? "*" + name
                                                                           : "(*" + name + ")" + path;
    }

    void assign(size_t index, Position position) {
        const Cell& cell = input_.blocks[index].cells.at(position);
        const std::optional<std::string> path = path_to(input_.blocks[index], position);
        const std::string type = cell.slot.type->is_pointer() ? "void*" : cell.slot.type->declare();
        add(fmt::format("{} = {};",
                        path && (style_ != Style::Cautious || cell.slot.bit_field != nullptr)
                            ? place_at(index, *path)
                            : fmt::format("*({}*)((char*){} + {})", type, start_of(index), position / 8),
                        value_text(cell)));
    }

    /// What it cannot hold is assigned later.
    std::string initialiser(size_t index) {
        const Block& block = input_.blocks[index];
        const auto zeros =
            std::ranges::count_if(block.cells, [](const auto& each) { return is_zero(each.second.value); });
        const bool omits_zeros = zeros > most_zeros_shown;
        std::vector<std::string> items;
        Position done = 0;
        for (const auto& [position, cell] : block.cells) {
            if (position < done)
                continue;
            const Address* target = std::get_if<Address>(&cell.value);
            const std::optional<TextArray> text = text_from(block, position);
            const std::optional<std::string> path = text ? text->path : path_to(block, position);
            if (!path ||
                (target != nullptr && !is_declared_[target->block] && home(target->block) != Home::Global)) {
                postponed_.emplace_back(index, position);
                continue;
            }
            done = text ? text->end : done;
            std::string value = text ? ir::quote(text->bytes) : value_text(cell);
            if (path->empty())
                return value;
            if (omits_zeros && (text ? text->bytes.empty() : is_zero(cell.value)))
                continue;
            const bool is_next = *path == fmt::format("[{}]", items.size()) &&
                                 (items.empty() || !items.back().starts_with('['));
            items.push_back(is_next ? value : *path + " = " + value);
        }
        return items.empty() ? "{0}" : fmt::format("{{{}}}", fmt::join(items, ", "));
    }

    void define(size_t index) {
        const Block& block = input_.blocks[index];
        is_declared_[index] = true;
        const std::string bounds = !is_array(block)        ? ""
                                   : string_literal(block) ? "[]"
                                                           : fmt::format("[{}]", block.count());
        add(fmt::format("{} = {};", block.type->declare(names_[index] + bounds), initialiser(index)));
    }

    void allocate(size_t index) {
        const Block& block = input_.blocks[index];
        const std::string& name = names_[index];
        is_declared_[index] = true;
        result.allocates = style_ != Style::C0;
        const std::string declaration =
            block.type->declare(block.type->suffix.empty() ? "*" + name : "(*" + name + ")");
        if (style_ == Style::C0)
            add(fmt::format("{} = alloc({});", declaration, block.type->declare()));
        else
            add(fmt::format("{} = calloc({});",
                            style_ == Style::Natural ? declaration : block.pointer_type->declare(name),
                            is_whole(block) && is_same_type(*block.type, style_ == Style::Natural
                                                                             ? *block.type
                                                                             : *block.pointer_type->element)
                                ? fmt::format("{}, sizeof *{}", block.count(), name)
                                : fmt::format("1, {}", block.size)));
    }

    void copy_text(const std::string& place, const std::string& bytes, size_t stale_bytes) {
        if (stale_bytes > bytes.size())
            add(fmt::format("memset({}, 0, {});", place, stale_bytes));
        if (!bytes.empty())
            add(fmt::format("memcpy({}, {}, {});", place, ir::quote(bytes), bytes.size()));
        result.copies |= stale_bytes > 0 || !bytes.empty();
    }

    void fill(size_t index) {
        const Block& block = input_.blocks[index];
        const bool is_on_heap = home(index) == Home::Heap;
        if (style_ == Style::Natural && is_on_heap && block.is_node() && is_whole(block) &&
            block.count() == 1) {
            add(fmt::format("*{} = ({}){};", names_[index], block.type->declare(), initialiser(index)));
            return;
        }
        const std::optional<ir::InitialValue>& first =
            is_on_heap ? ir::InitialValue() : block.variable->initial_value;
        const bool starts_zeroed = first && first->runs.empty() && first->addresses.empty();
        const bool shows_zeros = !starts_zeroed || std::ssize(block.cells) <= most_zeros_shown;
        Position done = 0;
        for (const auto& [position, cell] : block.cells) {
            if (const auto text = style_ == Style::Natural ? text_from(block, position) : std::nullopt) {
                copy_text(place_at(index, text->path), text->bytes,
                          starts_zeroed ? 0 : static_cast<size_t>(text->end - position) / 8);
                done = text->end;
            }
            if (position >= done && (shows_zeros || !is_zero(cell.value)))
                assign(index, position);
        }
    }

    const Input& input_;
    const ir::Function& function_;
    Style style_;
    std::vector<std::string> names_;
    std::vector<bool> is_declared_;
    std::vector<std::pair<size_t, Position>> postponed_;
};

} // namespace

Statements statements_for(const Input& input, const ir::Function& function, const std::string& callee,
                          Style style) {
    return Writer(input, function, callee, style).result;
}

} // namespace gradus::pbt::inputs
