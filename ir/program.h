#pragma once

#include "ir/instruction.h"

#include <deque>

namespace gradus::ir {

struct Body {
    /// Registers. A parameter that is memory is a Stack local, which the first block copies from here.
    std::vector<const Variable*> parameters;
    std::vector<const Variable*> locals; ///< Every other Register and Stack variable.
    /// In source order. Block 0 is the entry and has no predecessor. Any block may be unreachable.
    std::vector<Block> blocks;
    /// Pragmas, and then C declarations that cannot leave the function, such as a table of label addresses.
    std::string prologue;
    std::string
        attributes; ///< C text that begins the header of the definition, and that a prototype may not have.
    Header header;
};

struct Function {
    enum class Linkage {
        External,
        Internal,
        /// A C99 or GNU inline definition, which provides no external symbol.
        InlineOnly,
    };

    /// What a function of the library leaves in the bytes that it owns.
    enum class Writes {
        Unknown,
        Copy, ///< The bytes at its second argument, each as far from its first.
        Fill, ///< The low byte of its second argument.
        Zeros,
    };

    std::string name;        ///< In generated C.
    std::string source_name; ///< Differs in C0, whose names may clash with the C library's.
    Location location;
    const Type* result = nullptr;
    Linkage linkage = Linkage::External;
    bool is_variadic = false;
    /// Its address is taken, or an attribute such as `constructor` or `alias` lets it be called unseen.
    bool escapes = false;
    bool is_in_system_header = false;
    bool is_weak = false; ///< The linker may put another definition in the place of this one.
    /// A function of the C or C0 library with a built-in contract. It is trusted: `requires` is tested like
    /// an assertion (but a loan does not satisfy `acc`) and has the kind `ownership`, nothing moves, and
    /// `ensures`, which owns what `requires` does and any block that it allocates, is not tested.
    bool is_library = false;
    Writes writes = Writes::Unknown;
    /// An external definition that takes the place of a function of the C library, so that other files call
    /// it under the built-in contract.
    bool replaces_library = false;
    /// Defined here with `no_sanitize("address")`. Its code is left unchecked, and is trusted like code
    /// that Gradus did not build.
    bool is_trusted = false;
    /// C text that begins the header of each entry: the calling convention, and the target's features.
    std::string attributes;
    /// Its body is ghost code, so it writes no memory, and it ends: each loop and each recursive call in it
    /// has a measure. It is Internal and void, and its body's parameters are its contract's, and never
    /// change. Module::declarations does not declare it.
    bool is_lemma = false;
    bool is_source = false; ///< Marked GR_SOURCE: to a `passert`, each call of it is a fresh draw.
    Contract contract;
    std::optional<Body> body;
    std::optional<ObligationId> may_ensure; ///< With a body and that clause. It never has a run-time check.
};

enum class Dialect { C, C0 };

/// One translation unit. Its parts point to each other, so it never moves.
struct Module {
    Module() = default;
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;

    const SourceFile* file = nullptr;
    Dialect dialect = Dialect::C;

    /// Preprocessed C that declares all that the bodies name, with the types and static locals of
    /// functions moved to file scope. It defines the objects of static duration. A function that has a
    /// Body is only declared, with its attributes, less those that let the optimiser assume something.
    std::string declarations;
    std::vector<Location> assembly; ///< Of each `asm` at file scope, which `declarations` holds too.

    Types types;
    std::deque<Variable> variables;
    std::deque<Function> functions; ///< Defined, called, named, or given a contract.
    std::deque<Predicate> predicates;
    std::deque<SpecFunction> spec_functions;
    std::deque<Loop> loops;
    std::deque<Clause> assertions;
    std::deque<Contract> call_contracts; ///< Made for single calls of the C library.
    std::vector<Obligation> obligations; ///< Indexed by ObligationId.

    ObligationId add(Obligation obligation);
};

/// The verdicts of the dynamic build.
Verdicts nothing_proved(const Module& module);

} // namespace gradus::ir
