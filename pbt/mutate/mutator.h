// To add a mutator, write one function and list it in the table at the end of its file.
#pragma once

#include "pbt/dice.h"
#include "pbt/mutant.h"
#include "pbt/source/outline.h"

#include <functional>
#include <optional>

namespace gradus::pbt {

struct Mutator {
    const char* name;
    unsigned weight;
    /// Gives no edit if the program has no place for it.
    Edits (*propose)(const Outline&, Dice&);
};

const std::vector<Mutator>& code_mutators();
const std::vector<Mutator>& specification_mutators();

/// Applies one of the mutators that has a place in the program, if it finds one. Gives the offset of the
/// change.
std::optional<size_t> mutate(Mutant& mutant, const std::vector<Mutator>& mutators, Dice& dice);

void mutate_inputs(Mutant& mutant, Dice& dice);

/// Starts the function at that offset with `assert ?`, so that what is unproved in it becomes a check.
void excuse_function(Mutant& mutant, size_t offset);

/// Removes the annotations and makes each function long, since the static pass has cheaper means for such
/// code.
void disguise_as_existing_code(Mutant& mutant);

/// What each run of a program prints.
using Observe = std::function<Words(const Mutant&)>;

/// Watches the variables at a few places, and for each of the first runs asserts that they never have the
/// values that they had. No sound verifier proves that, and one that is wrong about any of those values does.
/// A program with no annotation gets none: there it reaches `__builtin_unreachable()`.
void plant_false_assertions(Mutant& mutant, const Observe& observe, Dice& dice);

} // namespace gradus::pbt
