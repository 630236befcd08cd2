#pragma once

#include "ir/initial_value.h"
#include "ir/source.h"
#include "ir/type.h"

#include <optional>
#include <string>
#include <vector>

namespace gradus::ir {

enum class Storage {
    /// Not memory, so it needs no `acc`: a local that is no array and whose address is not taken, a
    /// temporary, or a name bound in a formula.
    Register,
    /// A static local that is only ever reached by its name. Not memory either; any call may change it.
    PrivateStatic,
    Stack,    ///< A local that is memory, from BeginLifetime to EndLifetime.
    Global,   ///< Owned by the caller of `main` at first.
    Constant, ///< A string literal or a `const` object of static duration: all read it and none writes.
    Ambient,  ///< A static local whose address is taken, `errno`, or an object of a system header.
};

struct Variable {
    /// Names it in generated C. A local's is unique in its function and hides nothing that the function
    /// uses. A string literal's is the literal; that of `errno` is an lvalue in parentheses.
    std::string name;
    /// What the user calls it. For a temporary, the source text of the expression that it holds.
    std::string source_name;
    const Type* type = nullptr;
    Storage storage = Storage::Register;
    Location location;
    unsigned last_line = 0; ///< Of the block that declares it, if any does. For debuggers and editors.
    uint64_t alignment = 0; ///< If declared stricter than the type's.
    bool is_temporary = false;
    /// A Register that only GhostAssign sets. Nothing reads it but formulas, the arguments of a lemma, and
    /// the Branch of a ghost `if` or loop. It may be Exact.
    bool is_ghost = false;
    bool is_literal = false;      ///< A string literal, which may share its bytes with another.
    bool is_defined_here = false; ///< Of static duration, and Module::declarations defines it.
    bool is_thread_local = false;
    /// Clang leaves no gap after a thread-local object, so Module::declarations puts this many zeroed bytes
    /// directly behind it.
    uint64_t thread_gap = 0;
    bool is_internal =
        false; ///< Of static duration, and another file that has its name means another object.
    /// Of a literal or an object that is defined here, unless it is weak or holds what is not modelled.
    std::optional<InitialValue> initial_value;

    [[nodiscard]] bool is_memory() const {
        return storage != Storage::Register && storage != Storage::PrivateStatic;
    }
};

} // namespace gradus::ir
