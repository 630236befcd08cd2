// What the inputs of a function are made to satisfy: its `requires`, and what stands for a `?` in it.
// Assuming more can hide a fault but cannot invent one, so `?` gets the most that the file suggests.
#pragma once

#include "pbt/inputs/input.h"
#include "pbt/inputs/landmarks.h"

namespace gradus::pbt::inputs {

/// A part of some clause of the file, said of a parameter.
struct Description {
    const ir::Part* part = nullptr;
    const ir::Predicate* predicate = nullptr; ///< In the place of `part`, if no clause names it.
    const ir::Variable* subject = nullptr;    ///< What stands for `parameter` there, unless that is itself.
    const ir::Variable* parameter = nullptr;
    std::vector<const ir::Variable*> free; ///< Numbers, which may have any value.
};

/// Whether a pointer of the type may point to the function.
bool fits(const ir::Function& function, const ir::Type& pointer_type);

struct Premises {
    Premises(const ir::Module& module, const ir::Function& function);

    const ir::Function& function;
    /// One of each list is assumed. A list of several is a guess.
    std::vector<std::vector<Description>> descriptions;
    /// The conjuncts of `ensures` that only relate numbers. `?` rules out an input for which no outcome meets
    /// them.
    std::vector<const ir::Part*> promises;
    Landmarks landmarks;
    std::vector<const ir::Function*> callbacks; ///< What a function pointer may point to.
    bool has_arrays;                            ///< C0 has none.

    [[nodiscard]] std::vector<const ir::Function*> callbacks_for(const ir::Type& pointer_type) const;
    [[nodiscard]] bool is_precise() const { return function.contract.precondition.is_precise; }
    /// Its caller is the system, so it gets a command line and nothing else, whatever it requires.
    [[nodiscard]] bool is_main() const { return function.source_name == "main"; }
};

} // namespace gradus::pbt::inputs
