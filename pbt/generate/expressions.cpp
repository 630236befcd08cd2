// Expressions without side effects, so that the order of evaluation never matters.
#include "pbt/generate/writer.h"

namespace gradus::pbt::generator {

std::vector<Place> Writer::places() {
    std::vector<Place> all = scope_.places;
    for (size_t object = 0; object < scope_.objects.size(); ++object) {
        if (!scope_.objects[object].is_cell)
            continue;
        const std::string& cell = scope_.objects[object].name;
        const auto add = [&](const std::string& text, Parts part) { all.push_back({text, object, part}); };
        // Few fields, often used, make it likely that two statements meet.
        add(cell + "->a", A);
        add(cell + "->a", A);
        add(cell + "->b", B);
        if (scope_.is_reckless && dice_.percent(15))
            add(is_c0_ || dice_.percent(50) ? cell + "->next->a" : cell + dice_.pick({"[1].a", "[-1].byte"}),
                Everything);
        if (is_c0_ || dice_.percent(40))
            continue;
        const std::string index =
            scope_.is_reckless ? name() : dice_.pick<std::string>({"0", "2", name() + " & 1"});
        switch (dice_.below(4)) {
        case 0:
            add(fmt::format("{}->row[{}]", cell, index), Row);
            break;
        case 1:
            add(cell + dice_.pick({"->byte", "->bits", "->bits", "->flag"}), Narrow);
            break;
        case 2:
            add(fmt::format("((unsigned char*){})[{}]", cell, index), A);
            break;
        default:
            add(fmt::format("*({}*)&{}->a", dice_.pick({"unsigned", "short", "signed char"}), cell), A);
        }
    }
    return all;
}

/// Reckless code prefers a place that it may not use.
std::optional<Place> Writer::pick_place(bool is_written, bool is_memory) {
    std::vector<Place> allowed;
    std::vector<Place> forbidden;
    for (Place& place : places()) {
        const bool may_use = is_written ? scope_.may_write(place) : scope_.may_read(place);
        if (place.object || !is_memory)
            (may_use ? allowed : forbidden).push_back(std::move(place));
    }
    if (scope_.is_reckless && !forbidden.empty() && dice_.percent(65))
        return dice_.pick(forbidden);
    return allowed.empty() ? std::nullopt : std::optional(dice_.pick(allowed));
}

std::optional<size_t> Writer::pick_cell(Rights needed, Parts unpinned) {
    std::vector<size_t> cells;
    for (size_t index = 0; index < scope_.objects.size(); ++index) {
        const Object& object = scope_.objects[index];
        const bool fits = object.rights.covers(needed) && (object.pinned & unpinned) == 0;
        if (object.is_cell && (fits || scope_.is_reckless))
            cells.push_back(index);
    }
    return cells.empty() ? std::nullopt : std::optional(dice_.pick(cells));
}

std::string Writer::integer_type() {
    if (is_c0_ || dice_.percent(55))
        return "int";
    return dice_.pick({"unsigned", "unsigned", "long", "unsigned long", "short", "unsigned short",
                       "signed char", "unsigned char"});
}

std::string Writer::constant() {
    if (dice_.percent(85))
        return std::to_string(dice_.between(-4, 9));
    if (is_c0_ || dice_.percent(50))
        return dice_.pick({"127", "128", "255", "256", "-129", "32767", "65535", "1000003"});
    return dice_.pick({"1u", "3u", "4294967295u", "2147483648u", "-1L", "4294967296L", "7ul"});
}

/// The integers that are not memory.
std::vector<std::string> Writer::names() const {
    std::vector<std::string> names = scope_.fixed;
    for (const Place& place : scope_.places)
        if (!place.object)
            names.push_back(place.text);
    return names;
}

std::string Writer::name() {
    return dice_.pick(names());
}

std::string Writer::atom() {
    if (dice_.percent(30))
        if (const auto place = pick_place(false, true))
            return place->text;
    if (scope_.is_reckless && dice_.percent(20))
        return dice_.pick({"2147483647", "(-2147483647 - 1)", "-1"});
    return dice_.percent(55) ? name() : constant();
}

std::string Writer::value(int depth) {
    if (depth == 0 || dice_.percent(30))
        return atom();
    const std::string left = value(depth - 1);
    switch (dice_.below(12)) {
    case 0:
        return fmt::format("({} ? {} : {})", condition(), left, value(depth - 1));
    case 1:
        return fmt::format("{}({})", dice_.pick({"-", "~"}), left);
    case 2:
    case 3:
        return is_c0_ ? left : fmt::format("({})({})", dice_.percent(10) ? "_Bool" : integer_type(), left);
    case 4:
        return is_c0_ ? left : fmt::format("({})", condition());
    default:
        const std::string op =
            dice_.pick({"+", "+", "-", "-", "*", "/", "/", "%", "%", "&", "|", "^", "<<", ">>"});
        return fmt::format("({} {} {})", left, op, operand_for(op, depth - 1));
    }
}

/// A right operand, which meets the operator's obligation unless the code is reckless.
std::string Writer::operand_for(std::string_view op, int depth) {
    if (scope_.is_reckless && dice_.percent(60))
        return dice_.percent(50) ? name() : value(depth);
    if (op == "/" || op == "%")
        return dice_.percent(80) ? dice_.pick({"2", "3", "4", "-2", "-3", "7"}) : "(" + name() + " % 4 + 4)";
    if (op == "<<" || op == ">>")
        return dice_.percent(80) ? dice_.pick({"1", "2", "7", "24", "31"}) : "(" + name() + " & 7)";
    return op == "*" && dice_.percent(80) ? constant() : value(depth);
}

std::string Writer::comparison() {
    return dice_.pick({"==", "!=", "<", "<=", ">", ">="});
}

std::string Writer::condition() {
    switch (dice_.below(8)) {
    case 0:
        return fmt::format("({} {} {})", condition(), dice_.pick({"&&", "||"}), condition());
    case 1:
        if (const auto first = pick_cell({A}), second = pick_cell({A}); first != second)
            return fmt::format("{} {} {}", scope_.objects[*first].name, dice_.pick({"==", "!="}),
                               scope_.objects[*second].name);
        [[fallthrough]];
    case 2:
    case 3:
        return dice_.pick({"x > 0", "x < 0", "k > 2", "k % 2 == 0", "k % 2 == 1", "x % 2 == 0"});
    default:
        return fmt::format("{} {} {}", atom(), comparison(), dice_.percent(50) ? name() : constant());
    }
}

} // namespace gradus::pbt::generator
