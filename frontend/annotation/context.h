#pragma once

#include "frontend/annotation/excerpts.h"
#include "frontend/annotation/typing.h"

namespace gradus::frontend::annotation {

/// What the clauses of one module share.
struct Context {
    Context(ir::Module& module, ir::Diagnostics& diagnostics)
        : module(module), diagnostics(diagnostics), typing(module.types), excerpts(module.dialect) {}

    ir::Module& module;
    ir::Diagnostics& diagnostics;
    Typing typing;
    Excerpts excerpts;
    ir::Expectations expectations;

    struct Definition {
        /// Nothing if its declaration has an error; then its uses are not reported too.
        std::variant<std::monostate, ir::Predicate*, ir::SpecFunction*, ir::Function*> entity;
        ir::Location location;
        bool has_body = false;
    };
    /// Predicates, functions and lemmas, which share a name space apart from C's.
    std::map<std::string, Definition> definitions;
    /// The functions that measure a recursion down a data structure.
    std::map<const ir::Predicate*, ir::SpecFunction*> instance_counters;
};

} // namespace gradus::frontend::annotation
