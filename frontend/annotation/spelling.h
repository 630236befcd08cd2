#pragma once

#include "ir/diagnostic.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace gradus::frontend::annotation {

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// The candidate that `word` most likely misspells; empty if none is close.
std::string closest(std::string_view word, const std::vector<std::string>& candidates);

/// Adds "; did you mean 'x'?", and the fix that writes it over `word`, unless `meant` is empty.
ir::Diagnostic suggesting(ir::Diagnostic diagnostic, const std::string& meant, ir::Location word);

/// Throws an Error that suggests the name that is meant at `location`, if one is.
[[noreturn]] void fail_suggesting(ir::Location location, std::string message, const std::string& meant);

/// The identifiers that are one slip of the finger away, to try in a scope that cannot list its names.
std::vector<std::string> respellings(const std::string& word);

} // namespace gradus::frontend::annotation
