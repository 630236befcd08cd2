// What mutators share.
#pragma once

#include "pbt/mutate/mutator.h"

namespace gradus::pbt {

inline const std::string excuse = "//@ assert ?;\n";

template <class T, class Test>
std::optional<T> pick_if(const std::vector<T>& all, Dice& dice, const Test& test) {
    std::vector<const T*> fitting;
    for (const T& each : all)
        if (std::invoke(test, each))
            fitting.push_back(&each);
    return fitting.empty() ? std::nullopt : std::optional(*dice.pick(fitting));
}

/// A number near that one, or at some edge.
std::string vary(std::string_view number, Dice& dice);

/// A statement before which another may stand.
std::optional<Statement> pick_position(const Outline& outline, Dice& dice);

/// These serve both the code and the formulas.
Edits change_operator_in(const std::vector<Token>& tokens, Dice& dice);
Edits change_constant_in(const std::vector<Token>& tokens, Dice& dice);
Edits shift_index_in(const std::vector<Token>& tokens, Dice& dice);
Edits change_variable_in(const std::vector<Token>& tokens, const Outline& outline, Dice& dice);

} // namespace gradus::pbt
