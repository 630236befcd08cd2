#include "pbt/generate/grammar.h"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <stdexcept>

namespace gradus::pbt {
namespace {

/// An alternative starts with its weight in this many columns, then `| `.
constexpr size_t weight_width = 3;
constexpr size_t margin = weight_width + 2;

} // namespace

Grammar Grammar::in_folder(const std::filesystem::path& folder) {
    Grammar grammar;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        std::ifstream file(entry.path());
        grammar.read(file);
    }
    return grammar;
}

void Grammar::read(std::istream& lines) {
    Rule* rule = nullptr;
    for (std::string line; std::getline(lines, line);) {
        if (line.empty() || line.front() == '#')
            continue;
        const size_t indent = std::min(line.find_first_not_of(' '), line.size());
        const std::string body = line.substr(std::min(margin, line.size()));
        if (const size_t colon = line.find(':'); line.front() != ' ' && colon != std::string::npos) {
            rule = &rules_[line.substr(0, colon)];
            if (!rule->empty())
                throw std::invalid_argument("two shapes have one name: " + line);
            if (colon + 1 < line.size())
                rule->push_back({.text = line.substr(colon + 2)});
        } else if (rule != nullptr && line.find('|') == weight_width) {
            std::from_chars(&line[indent], &line[weight_width],
                            rule->emplace_back(Alternative{.text = body}).weight);
        } else if (rule != nullptr && !rule->empty() && indent >= margin) {
            rule->back().text += "\n" + body;
        } else {
            throw std::invalid_argument("this line of a shape is out of place: " + line);
        }
    }
}

const Grammar::Rule* Grammar::find(const std::string& name) const {
    const auto found = rules_.find(name);
    return found == rules_.end() || found->second.empty() ? nullptr : &found->second;
}

} // namespace gradus::pbt
