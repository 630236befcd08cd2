// The check of a clause at one place: its quick form, its walk, and the transfer after them.
#pragma once

#include "instrument/formula_expression.h"

namespace gradus::instrument {

enum class Transfer {
    None,
    Gather, ///< Nothing moves, but the past keeps what is named.
    EnterCall,
    EnterLoop,
    RepeatLoop,
    Return,
};

/// Writes the check of a clause. A `transfer` then moves all that the clause names. With a `flag`, the
/// transfer is made only if that is set.
void write_check(Context& context, Code& out, FormulaPrinter& printer, const Occasion& occasion,
                 Transfer transfer = Transfer::None, std::string_view flag = {});

[[nodiscard]] bool has_check(const Context& context, const Occasion& occasion);

} // namespace gradus::instrument
