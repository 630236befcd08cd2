// Shapes of programs, as a weighted grammar. docs/fuzzing.md describes its notation.
#pragma once

#include <filesystem>
#include <istream>
#include <map>
#include <string>
#include <vector>

namespace gradus::pbt {

class Grammar {
public:
    struct Alternative {
        unsigned weight = 1;
        std::string text;
    };
    using Rule = std::vector<Alternative>;

    /// Of all the files in the folder.
    static Grammar in_folder(const std::filesystem::path& folder);

    /// Adds rules. Throws std::invalid_argument at a line that belongs to none, or a name that is taken.
    void read(std::istream& lines);

    /// Null if there is none.
    [[nodiscard]] const Rule* find(const std::string& name) const;

private:
    std::map<std::string, Rule> rules_;
};

} // namespace gradus::pbt
