#include "pbt/inputs/phrases.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::pbt::inputs {
namespace {

/// In the fewest of 1, 2, 4 or 8 bytes.
std::string in_binary(uint64_t value, bool is_big_endian) {
    std::string bytes;
    for (; value != 0 || !std::has_single_bit(bytes.size()); value >>= 8)
        bytes += static_cast<char>(value);
    if (is_big_endian)
        std::ranges::reverse(bytes);
    return bytes;
}

/// Unlike a library's encoder it takes surrogates and points past the last, which a decoder has to refuse.
std::string in_utf8(uint32_t point) {
    const int trailing = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    std::string bytes(1, static_cast<char>((trailing > 0 ? 0xFF80U >> trailing : 0) | point >> 6 * trailing));
    for (int rest = trailing; rest-- > 0;)
        bytes += static_cast<char>(0x80 | (point >> 6 * rest & 0x3F));
    return bytes;
}

} // namespace

Phrases::Phrases(Dice& dice, unsigned size, const Landmarks& landmarks, bool may_be_wild)
    : dice_(dice), size_(size), landmarks_(landmarks), may_be_wild_(may_be_wild) {
    for (int count = dice.between(1, 6); count > 0; --count)
        alphabet_ += any_letter();
    std::ranges::replace(alphabet_, '\0', 'a');
    std::ranges::copy_if(landmarks.integers, std::back_inserter(large_),
                         [](Number each) { return magnitude(each) > UINT8_MAX; });
    const double chance_of_encoding = !may_be_wild ? 0 : large_.empty() ? 15 : 40;
    const auto offer = [&](Source source, double chance, size_t weight) {
        sources_.insert(sources_.end(), dice.percent(chance) ? weight : 0, source);
    };
    offer(Source::Word, landmarks.words.empty() ? 0 : 70, 4);
    offer(Source::Characters, landmarks.characters.empty() ? 0 : 40, 2);
    const bool names_digits = landmarks.characters.find_first_of("09") != std::string::npos;
    offer(Source::Decimal, names_digits ? 60 : 20, names_digits ? 6 : 2);
    offer(Source::Binary, chance_of_encoding, 2);
    offer(Source::Unicode, chance_of_encoding, 2);
    offer(Source::Letters, sources_.empty() ? 100 : 70, 2);
    offer(Source::Earlier, 70, 1 + sources_.size() / 2);
}

char Phrases::any_letter() {
    static constexpr std::string_view common = "abcxyzABZ0129 ", rare = "\t\n,.-+_/\\\"'%:=()[]{}#";
    if (!landmarks_.characters.empty() && dice_.percent(50))
        return static_cast<char>(dice_.pick(landmarks_.characters) + dice_.pick({-1, 0, 0, 0, 0, 0, 0, 1}));
    if (!landmarks_.words.empty() && dice_.percent(40))
        return dice_.pick(dice_.pick(landmarks_.words));
    return dice_.pick(dice_.percent(75) ? common : rare);
}

char Phrases::letter() {
    return may_be_wild_ && dice_.percent(2) ? static_cast<char>(dice_.between(1, UINT8_MAX))
                                            : dice_.pick(alphabet_);
}

Number Phrases::any_number() {
    if (!may_be_wild_ || dice_.percent(20))
        return dice_.below(2 * size_ + 1);
    const std::vector<Number>& constants = dice_.percent(70) ? large_ : landmarks_.integers;
    const Number near = constants.empty() || dice_.percent(20)
                            ? Number{1} << dice_.pick({7, 8, 11, 15, 16, 31, 32, 63, 64})
                            : dice_.pick(constants);
    return near + dice_.pick({-1, 0, 0, 1});
}

/// Such as a tag, a length or a terminator.
char Phrases::small_byte() {
    return static_cast<char>(
        landmarks_.integers.empty() || dice_.percent(50) ? dice_.below(4) : dice_.pick(landmarks_.integers));
}

/// Often its start.
std::string Phrases::part_of(const std::string& text) {
    const size_t first = dice_.percent(50) ? 0 : dice_.below(text.size());
    return text.substr(first, 1 + dice_.below(text.size() - first));
}

std::string Phrases::piece_from(Source source) {
    switch (source) {
    case Source::Word:
    case Source::Earlier: {
        const std::vector<std::string>& texts = source == Source::Word ? landmarks_.words : earlier_;
        if (texts.empty())
            return piece_from(sources_.front());
        const std::string text = dice_.pick(texts);
        return dice_.percent(75) ? text : part_of(text);
    }
    case Source::Characters: {
        const size_t first = dice_.below(landmarks_.characters.size());
        return landmarks_.characters.substr(first, 1 + dice_.below(8));
    }
    case Source::Decimal:
        return fmt::to_string(dice_.pick({1, 1, 1, 1, -1}) * any_number());
    case Source::Binary: {
        const auto value = static_cast<uint64_t>(any_number());
        return in_binary(value, dice_.percent(50));
    }
    case Source::Unicode:
        return in_utf8(static_cast<uint32_t>(any_number()) % (1U << 21));
    default: {
        std::string letters(1 + dice_.below(3), '\0');
        std::ranges::generate(letters, [&] { return letter(); });
        return letters;
    }
    }
}

/// Some miss by one letter, or by its case.
std::string Phrases::piece(bool is_string) {
    if (!is_string && dice_.percent(35))
        return {small_byte(), small_byte()};
    std::string text = piece_from(dice_.pick(sources_));
    if (dice_.percent(8)) {
        char& changed = text[dice_.below(text.size())];
        const bool flips = std::isalpha(static_cast<unsigned char>(changed)) != 0 && dice_.percent(50);
        changed = flips ? static_cast<char>(changed ^ ('a' - 'A')) : letter();
    }
    return text;
}

size_t Phrases::plan() {
    std::string text = piece(true);
    for (size_t more = dice_.percent(40) ? 0 : 1 + dice_.below(1 + size_ / 4); more > 0; --more)
        text += piece(true);
    earlier_.push_back(text);
    return planned_.emplace_back(std::move(text)).size();
}

std::string Phrases::take(size_t length, bool is_string) {
    std::string text;
    if (const auto planned = std::ranges::find(planned_, length, &std::string::size);
        planned != planned_.end()) {
        text = *planned;
        planned_.erase(planned);
    } else {
        while (text.size() < length)
            text += piece(is_string);
        text.resize(length);
        earlier_.push_back(text);
    }
    if (is_string)
        std::ranges::replace(text, '\0', letter());
    return text;
}

} // namespace gradus::pbt::inputs
