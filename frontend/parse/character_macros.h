#pragma once

#include <clang/Lex/Preprocessor.h>

namespace gradus::frontend {

/// The macros of <ctype.h> would hide its calls behind a table, but a program may ask whether they are
/// defined. So each that has a built-in contract becomes `#define isalpha isalpha`.
std::unique_ptr<clang::PPCallbacks> expose_character_calls(clang::Preprocessor& preprocessor);

} // namespace gradus::frontend
