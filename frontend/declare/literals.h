// Strings and floats as C text.
#pragma once

#include "ir/type.h"

namespace clang {
class StringLiteral;
}
namespace llvm {
class APFloat;
}

namespace gradus::frontend {

std::string spell_literal(const clang::StringLiteral& literal);
std::string spell_float(const llvm::APFloat& value, const ir::Type& type);

} // namespace gradus::frontend
