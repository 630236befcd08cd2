#include "pbt/generate/derivation.h"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <optional>
#include <utility>

namespace gradus::pbt {
namespace {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text;
}

bool consume(std::string_view& rest, char expected) {
    const bool is_there = rest.starts_with(expected);
    rest.remove_prefix(is_there ? 1 : 0);
    return is_there;
}

std::string consume_name(std::string_view& rest) {
    const auto is_in_name = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; };
    std::string name(rest.begin(), std::ranges::find_if_not(rest, is_in_name));
    rest.remove_prefix(name.size());
    return name;
}

/// Takes all up to the `)` that closes an opened list, split at the separators outside other brackets.
std::vector<std::string_view> consume_list(std::string_view& rest, char separator) {
    std::vector<std::string_view> items;
    for (size_t depth = 0, length = 0; length < rest.size();) {
        const char next = rest[length++];
        if (depth > 0 || (next != separator && next != ')')) {
            depth += next == '(' ? 1 : next == ')' ? -1 : 0;
            continue;
        }
        items.push_back(rest.substr(0, length - 1));
        rest.remove_prefix(std::exchange(length, 0));
        if (next == ')')
            return items;
    }
    throw std::invalid_argument("a list in a shape is not closed");
}

/// The blanks that start the last line.
std::string indentation(std::string_view text) {
    text.remove_prefix(text.rfind('\n') + 1);
    return std::string(text.size() - trimmed(text).size(), ' ');
}

} // namespace

/// One application of a rule.
struct Derivation::Frame {
    Dice& dice;
    unsigned number = 0;
    Words arguments;
};

std::string Derivation::expand(std::string_view text) {
    Frame frame{dice_};
    return expand(text, frame);
}

std::string Derivation::expand(std::string_view text, Frame& frame) {
    std::string result;
    while (!text.empty()) {
        if (consume(text, '$')) {
            result += boost::replace_all_copy(expand_form(text, frame), "\n", "\n" + indentation(result));
        } else {
            result += text.front();
            text.remove_prefix(1);
        }
    }
    return result;
}

std::string Derivation::expand_form(std::string_view& rest, Frame& frame) {
    if (consume(rest, '#'))
        return std::to_string(frame.number);
    if (consume(rest, '('))
        return expand(frame.dice.pick(consume_list(rest, '|')), frame);
    if (const size_t index = rest.empty() ? SIZE_MAX : rest.front() - '1'; index < frame.arguments.size()) {
        rest.remove_prefix(1);
        return frame.arguments[index];
    }
    const bool is_braced = consume(rest, '{');
    const std::string name = consume_name(rest);
    Words arguments;
    if (consume(rest, '('))
        for (const std::string_view argument : consume_list(rest, ','))
            arguments.push_back(expand(trimmed(argument), frame));
    if (is_braced)
        consume(rest, '}');
    return apply(name, std::move(arguments), frame.dice);
}

std::string Derivation::apply(const std::string& name, Words arguments, Dice& dice) {
    std::string rule_name = name;
    std::optional<Dice> remembered; // Not the text, so that the same choices can take other arguments.
    if (std::isupper(name[0]) != 0) {
        remembered.emplace(seed_, std::hash<std::string>()(name));
        rule_name.erase(name.find_last_not_of("0123456789") + 1);
        rule_name[0] = static_cast<char>(std::tolower(name[0]));
    }
    const Grammar::Rule* rule = grammar_.find(rule_name);
    if (rule == nullptr)
        throw std::invalid_argument("no shape is named '$" + name + "'");
    Frame frame{remembered ? *remembered : dice, ++applications_, std::move(arguments)};
    return expand(frame.dice.weighted(*rule).text, frame);
}

std::string Derivation::with_declarations(const std::string& text) {
    std::string declarations;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string word = consume_name(rest);
        rest.remove_prefix(word.empty() ? 1 : 0);
        const std::string rule = "declare " + word;
        if (grammar_.find(rule) != nullptr && declared_.insert(word).second)
            declarations += with_declarations(apply(rule, {}, dice_) + "\n");
    }
    return declarations + text;
}

} // namespace gradus::pbt
