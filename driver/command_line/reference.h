// The commands, described for `man` and for shells.
#pragma once

#include "driver/command_line/syntax.h"

namespace gradus::driver {

struct OptionDescription {
    Arguments spellings;
    std::string value; ///< Empty for a flag. `FILE`, `DIR`, `FOLDER` and `a|b` can be completed.
    std::string effect;
};

std::vector<OptionDescription> options_of(const Syntax& command);

/// In roff.
std::string manual_page(const std::vector<Syntax>& commands);

/// `shell` is bash, zsh or fish.
std::string completion(const std::string& shell, const std::vector<Syntax>& commands);

} // namespace gradus::driver
