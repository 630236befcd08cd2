// The texts of one input. They are made of the code's words, of numbers in their usual encodings, of one
// another, and of the letters of a small alphabet.
#pragma once

#include "pbt/dice.h"
#include "pbt/inputs/landmarks.h"

namespace gradus::pbt::inputs {

class Phrases {
public:
    /// Only if `may_be_wild` are there large numbers, or bytes past ASCII that the code does not name.
    Phrases(Dice& dice, unsigned size, const Landmarks& landmarks, bool may_be_wild);

    /// A length is chosen before its text. So this makes a phrase and keeps it for `take`.
    size_t plan();
    /// A string has no zero.
    std::string take(size_t length, bool is_string);
    /// One word or the like. It is never empty.
    std::string piece(bool is_string);
    /// Never 0.
    char letter();

private:
    enum class Source { Letters, Word, Characters, Earlier, Decimal, Binary, Unicode };

    char any_letter();
    Number any_number();
    char small_byte();
    std::string part_of(const std::string& text);
    std::string piece_from(Source source);

    Dice& dice_;
    const unsigned size_;
    const Landmarks& landmarks_;
    const bool may_be_wild_;
    std::vector<Number> large_; ///< The landmarks that are no characters.
    std::string alphabet_;
    /// Each input has only some, so that a text can be all digits, say. One that is repeated is likelier.
    std::vector<Source> sources_;
    std::vector<std::string> planned_, earlier_;
};

} // namespace gradus::pbt::inputs
