// What the verdicts take on trust: code that is neither proved nor checked.
#pragma once

#include "ir/program.h"

namespace gradus::driver {

struct Trusted {
    enum class Kind {
        Contract,      ///< A function whose body was not seen, and that has a contract.
        NoContract,    ///< One that has none.
        OtherContract, ///< Another file defines it, and its contract there is not the one that is relied on.
        Library,       ///< A built-in contract.
        Assembly,
        Operation, ///< Any other that may touch memory unchecked.
        Unchecked, ///< A function marked `no_sanitize("address")`.
        // In HeyVL.
        Procedure, ///< One with no body, or one that `--function` leaves out.
        Axiom,
        Definition, ///< A recursive one, which may have no solution.
    };

    struct Call {
        ir::Location location;
        std::string caller;
    };

    Kind kind;
    std::string name;
    std::string function;  ///< Where an operation or assembly stands. Empty at file scope.
    ir::Location location; ///< Of the operation or the declaration.
    std::string contract;  ///< Its hash, if there is one.
    std::vector<Call> calls;

    [[nodiscard]] bool is_operation() const { return kind == Kind::Assembly || kind == Kind::Operation; }
};

/// What one file or several trust, and what they can vouch for to others.
struct Trust {
    struct Definition {
        std::string name, contract;

        auto operator<=>(const Definition&) const = default;
    };

    std::vector<Trusted> items;
    std::vector<Definition> definitions; ///< With external linkage.
};

/// With `only_function`, the items are those that this function needs.
Trust trust_of(const ir::Module& module, const std::optional<std::string>& only_function);

/// Each item once, in order of kind and name, less those that a definition vouches for.
std::vector<Trusted> settle(Trust trust);

/// What it has in common with the others of its kind, in words.
std::string heading_of(const Trusted& item);

/// A few lines of names. Empty if there is no item.
std::string to_text(const std::vector<Trusted>& items);

} // namespace gradus::driver
