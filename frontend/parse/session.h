// One run of Clang's preprocessor and parser.
#pragma once

#include "frontend/inclusion.h"
#include "ir/diagnostic.h"
#include "ir/program.h"

#include <functional>
#include <span>

namespace clang {
class ASTContext;
}

namespace gradus::frontend {

class Annotations;
class SourceMap;

struct Input {
    const ir::SourceFile& file;
    std::string text; ///< What Clang reads in its place, with everything at the same offset.
    std::vector<std::string> flags;
    ir::Dialect dialect = ir::Dialect::C;
    std::string prelude;                    ///< Read first, like a system header.
    std::span<const ir::SourceFile> edited; ///< Read in the place of the headers with their paths.
    std::vector<Inclusion>* inclusions = nullptr;
};

struct Parsed {
    clang::ASTContext& context;
    SourceMap& sources;
    Annotations& annotations;
};

ir::Diagnostic nested_too_deeply(const ir::Location& location);

/// Calls `use` while the tree exists, unless the C has an error.
void parse(const Input& input, ir::SourceFiles& files, ir::Diagnostics& diagnostics,
           const std::function<void(const Parsed&)>& use);

} // namespace gradus::frontend
