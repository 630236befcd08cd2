// The attributes that generated C keeps: those that affect layout, linking or the code that is allowed.
// Those that only let the optimiser assume something are left out.
#pragma once

#include <string>

namespace clang {
class Decl;
class FunctionDecl;
class FunctionType;
} // namespace clang

namespace gradus::frontend {

/// The declaration of the same thing that has `alias` or `ifunc`, which later ones do not inherit; or else
/// this one.
const clang::Decl* aliasing(const clang::Decl& declaration);

/// Those of the symbol or the type, each after a blank.
std::string spell_attributes(const clang::Decl& declaration);

/// The text of Function::attributes.
std::string spell_entry_attributes(const clang::FunctionDecl& declaration, bool has_body);
/// What only the definition may have.
std::string spell_body_attributes(const clang::FunctionDecl& definition);

/// Empty for the platform's own, and otherwise followed by a blank.
std::string spell_calling_convention(const clang::FunctionType& type);

} // namespace gradus::frontend
