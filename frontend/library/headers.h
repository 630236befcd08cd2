// The built-in contracts, as they are written in headers/. docs/library.md describes those files.
#pragma once

#include "ir/program.h"

#include <span>
#include <string_view>

namespace gradus::frontend::library {

/// What is said of some functions together.
struct Paragraph {
    enum class Format { None, Print, Scan };
    struct Interception {
        ir::Interceptor::Kind kind;
        std::string_view call; ///< Such as `gradus_sprintf(d, format, ...)`.
        bool is_only_if_inexact;
    };

    std::string clauses; ///< Without the marks of their comments.
    Format format = Format::None;
    ir::Function::Writes writes = ir::Function::Writes::Unknown;
    std::optional<Interception> interception;
};

struct Entry {
    const Paragraph* paragraph;
    std::string_view declarator; ///< Such as `char* strcpy(char* d, const char* s)`.
};

/// Null if the function has no built-in contract.
const Entry* find_entry(std::string_view function);

/// Each function that the headers write out, in their order.
std::span<const Entry> written_entries();

/// The name before the parenthesis of a declarator or a call.
std::string_view function_in(std::string_view text);
/// The last word of each item inside it. `...` is one.
std::vector<std::string_view> names_in(std::string_view text);

} // namespace gradus::frontend::library
