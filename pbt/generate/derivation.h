#pragma once

#include "pbt/dice.h"
#include "pbt/generate/grammar.h"
#include "pbt/mutant.h"

#include <set>
#include <string_view>

namespace gradus::pbt {

/// The texts of one program, which share their remembered choices.
class Derivation {
public:
    /// Both must outlive it.
    Derivation(const Grammar& grammar, Dice& dice) : grammar_(grammar), dice_(dice), seed_(dice.number()) {}

    /// The text with each `$` form replaced. Throws std::invalid_argument at one that has no meaning.
    std::string expand(std::string_view text);

    /// The text, after the declaration of each word in it that has one and has not had it yet.
    std::string with_declarations(const std::string& text);

private:
    struct Frame;

    std::string expand(std::string_view text, Frame& frame);
    std::string expand_form(std::string_view& rest, Frame& frame);
    std::string apply(const std::string& name, Words arguments, Dice& dice);

    const Grammar& grammar_;
    Dice& dice_;
    uint64_t seed_;
    unsigned applications_ = 0;
    std::set<std::string> declared_;
};

} // namespace gradus::pbt
