#pragma once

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

/// "; did you mean 'x'?", or nothing.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& candidates);

/// The identifiers that are one slip of the finger away, to try in a scope that cannot list its names.
std::vector<std::string> respellings(const std::string& word);

} // namespace gradus::frontend::annotation
