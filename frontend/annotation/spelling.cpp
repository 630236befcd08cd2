#include "frontend/annotation/spelling.h"

#include "frontend/annotation/error.h"

#include <cctype>

namespace gradus::frontend::annotation {
namespace {

constexpr size_t longest_corrected_word = 64;

bool same_letter(char a, char b) {
    return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

/// Whether at most `edits` insertions, deletions, replacements and swaps turn `a` into `b`, case aside.
bool is_within(std::string_view a, std::string_view b, size_t edits) {
    while (!a.empty() && !b.empty() && same_letter(a[0], b[0])) {
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    if (a.empty() || b.empty())
        return a.size() + b.size() <= edits;
    if (edits == 0)
        return false;
    const auto after = [&](size_t in_a, size_t in_b) {
        return is_within(a.substr(in_a), b.substr(in_b), edits - 1);
    };
    const bool is_swap = a.size() > 1 && b.size() > 1 && same_letter(a[0], b[1]) && same_letter(a[1], b[0]);
    return after(1, 0) || after(0, 1) || after(1, 1) || (is_swap && after(2, 2));
}

} // namespace

std::string closest(std::string_view word, const std::vector<std::string>& candidates) {
    const size_t tolerance = std::min<size_t>((word.size() + 1) / 4, 2);
    for (size_t edits = 0; edits <= tolerance; ++edits)
        for (const std::string& candidate : candidates)
            if (is_within(word, candidate, edits))
                return candidate;
    return "";
}

ir::Diagnostic suggesting(ir::Diagnostic diagnostic, const std::string& meant, ir::Location word) {
    if (!meant.empty()) {
        diagnostic.message += "; did you mean '" + meant + "'?";
        diagnostic.fix = {{word, meant}};
    }
    return diagnostic;
}

void fail_suggesting(ir::Location location, std::string message, const std::string& meant) {
    throw Error(suggesting(problem(location, std::move(message)), meant, location));
}

std::vector<std::string> respellings(const std::string& word) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    std::vector<std::string> words;
    if (word.size() > longest_corrected_word)
        return words;
    for (size_t i = 0; i <= word.size(); ++i) {
        for (const char letter : letters) {
            words.push_back(std::string(word).insert(i, 1, letter));
            words.push_back(std::string(word).replace(i, 1, 1, letter));
        }
        if (word.size() > 1)
            words.push_back(std::string(word).erase(i, 1));
        if (i + 1 < word.size()) {
            std::string& swapped = words.emplace_back(word);
            std::swap(swapped[i], swapped[i + 1]);
        }
    }
    return words;
}

} // namespace gradus::frontend::annotation
