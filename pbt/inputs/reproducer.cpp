#include "pbt/inputs/reproducer.h"

#include "ir/overloaded.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::pbt::inputs {
namespace {

constexpr int64_t largest_local = 1 << 16, most_zeros_shown = 12;

/// Octal escapes end by themselves, and `\?` is no part of a trigraph.
std::string escaped(Number character, char delimiter) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte == '\n' || byte == '\t')
        return byte == '\n' ? "\\n" : "\\t";
    if (character == delimiter || byte == '\\' || (byte == '?' && delimiter == '"'))
        return {'\\', static_cast<char>(byte)};
    return byte >= ' ' && byte <= '~'       ? std::string(1, static_cast<char>(byte))
           : byte == 0 && delimiter == '\'' ? "\\0"
                                            : fmt::format("\\{:03o}", byte);
}

std::string number_literal(Number value, const ir::Type& type, Style style) {
    if (type.kind == ir::Type::Kind::Float) {
        const double real = real_value(value, type);
        std::string text =
            type.size == 4 ? fmt::format("{}", static_cast<float>(real)) : fmt::format("{}", real);
        return text + (text.find_first_of(".e") == std::string::npos ? ".0" : "") +
               (type.size == 4 ? "f" : "");
    }
    if (type.kind == ir::Type::Kind::Bool && style == Style::C0)
        return value != 0 ? "true" : "false";
    for (const auto& [name, each] : type.enumerators)
        if (to_number(each) == value && style != Style::Cautious)
            return name;
    if (is_character(type) && (style == Style::C0 || (value >= ' ' && value <= '~')))
        return "'" + escaped(value, '\'') + "'";
    if (value == INT64_MIN || (value == INT32_MIN && type.size == 4))
        return fmt::format("{} - 1", value + 1);
    if (value < INT64_MIN || value > UINT64_MAX)
        return fmt::format("(__int128){} * ((__int128)1 << 64) + {}u", value >> 64,
                           static_cast<uint64_t>(value));
    return fmt::format("{}{}", value, value > INT64_MAX ? "u" : "");
}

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

/// The text of a block that holds one string and nothing else.
std::optional<std::string> string_literal(const Block& block) {
    if (!block.is_string || block.type->size != 1 || std::ssize(block.cells) != block.size)
        return std::nullopt;
    std::string text;
    for (const auto& [position, cell] : block.cells) {
        const Number character = std::get<Number>(cell.value);
        if ((character == 0) != (position / 8 == block.size - 1))
            return std::nullopt;
        text += character == 0 ? "" : escaped(character, '"');
    }
    return '"' + text + '"';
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

    static bool has_tail(const Block& block) {
        return !block.type->fields.empty() && block.type->fields.back().size == 0;
    }

    /// It is just so many elements.
    static bool is_whole(const Block& block) {
        return block.size == block.count() * static_cast<int64_t>(block.type->size) && !has_tail(block);
    }

    static bool is_array(const Block& block) {
        return block.variable == nullptr && !has_tail(block) && (block.count() != 1 || block.is_string);
    }

    /// After the parameter or the field that points to it, or after its type.
    void choose_names(const std::string& callee) {
        std::set<std::string> taken = {callee, "main", "calloc"};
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
                    return number_literal(number, *cell.slot.type, style_);
                return number != 0                 ? fmt::format("(void*){}", number)
                       : style_ == Style::Cautious ? "0"
                                                   : "NULL";
            },
            [&](const Address& address) { return pointer_text(address, *cell.slot.type); },
            [](const ir::Function* function) { return function->source_name; },
            [](Stream) { return std::string("stdout"); });
    }

    /// Such as `[2].key`, from the variable or the array.
    static std::optional<std::string> path_to(const Block& block, Position position) {
        const Slot& slot = block.cells.at(position).slot;
        if (!is_array(block))
            return designator(*block.type, position, slot);
        const auto stride = static_cast<Position>(block.type->size * 8);
        const std::optional<std::string> rest = designator(*block.type, position % stride, slot);
        return rest ? std::optional(fmt::format("[{}]{}", position / stride, *rest)) : std::nullopt;
    }

    void assign(size_t index, Position position) {
        const Block& block = input_.blocks[index];
        const Cell& cell = block.cells.at(position);
        const std::optional<std::string> path = path_to(block, position);
        const std::string& name = names_[index];
        std::string place;
        if (!path || (style_ == Style::Cautious && cell.slot.bit_field == nullptr)) {
            const std::string type = cell.slot.type->is_pointer() ? "void*" : cell.slot.type->declare();
            place = fmt::format("*({}*)((char*){} + {})", type, start_of(index), position / 8);
        } else if (home(index) != Home::Heap || is_array(block)) {
            place = name + *path;
        } else {
            place = path->starts_with('.') ? name + "->" + path->substr(1)
                    : path->empty()        ? "*" + name
                                           : "(*" + name + ")" + *path;
        }
        add(fmt::format("{} = {};", place, value_text(cell)));
    }

    /// What it cannot hold is assigned later.
    std::string initialiser(size_t index) {
        const Block& block = input_.blocks[index];
        if (const std::optional<std::string> text = string_literal(block))
            return *text;
        const auto zeros = std::ranges::count_if(
            block.cells, [](const auto& each) { return each.second.value == Value(Number()); });
        const bool omits_zeros = zeros > most_zeros_shown;
        std::vector<std::string> items;
        for (const auto& [position, cell] : block.cells) {
            const Address* target = std::get_if<Address>(&cell.value);
            const std::optional<std::string> path = path_to(block, position);
            if (!path ||
                (target != nullptr && !is_declared_[target->block] && home(target->block) != Home::Global))
                postponed_.emplace_back(index, position);
            else if (path->empty())
                return value_text(cell);
            else if (omits_zeros && cell.value == Value(Number()))
                continue;
            else if (*path == fmt::format("[{}]", items.size()) &&
                     (items.empty() || !items.back().starts_with('[')))
                items.push_back(value_text(cell));
            else
                items.push_back(*path + " = " + value_text(cell));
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
        const bool shows_zeros = !first || !first->runs.empty() || !first->addresses.empty() ||
                                 std::ssize(block.cells) <= most_zeros_shown;
        for (const auto& [position, cell] : block.cells)
            if (shows_zeros || cell.value != Value(Number()))
                assign(index, position);
    }

    const Input& input_;
    const ir::Function& function_;
    Style style_;
    std::vector<std::string> names_;
    std::vector<bool> is_declared_;
    std::vector<std::pair<size_t, Position>> postponed_;
};

} // namespace

double real_value(Number value, const ir::Type& type) {
    const auto real = static_cast<double>(static_cast<long double>(value) / float_unit);
    return type.size == 4 ? static_cast<float>(real) : real;
}

Statements statements_for(const Input& input, const ir::Function& function, const std::string& callee,
                          Style style) {
    return Writer(input, function, callee, style).result;
}

} // namespace gradus::pbt::inputs
