#pragma once

#include "frontend/annotation/lexer.h"

#include <map>

namespace gradus::frontend::annotation {

/// Recovers what the user wrote from tokens whose macros have been expanded.
class Excerpts {
public:
    explicit Excerpts(ir::Dialect dialect) : dialect_(dialect) {}

    ir::Location location(Span span);
    /// On one line, without `@` and comments.
    std::string text(Span span);

private:
    std::string_view source(Span span);
    size_t offset(const ir::Location& location);

    ir::Dialect dialect_;
    std::map<const ir::SourceFile*, std::vector<std::string_view>> lines_;
};

} // namespace gradus::frontend::annotation
