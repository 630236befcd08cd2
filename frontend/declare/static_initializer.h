// The initialisers of static objects, as C text that names only what Symbols declares.
#pragma once

#include "ir/variable.h"

namespace clang {
class Expr;
}

namespace gradus::frontend {

class Symbols;

struct Initializer {
    std::string text;
    bool names_label = false;              ///< So it is valid only inside its function.
    std::optional<ir::InitialValue> value; ///< None if it holds what is not modelled.
};

Initializer spell_initializer(Symbols& symbols, const clang::Expr& initializer);

} // namespace gradus::frontend
