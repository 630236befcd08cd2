// Which variable each name stands for. The IR has only the line on which a block ends, so a name that may
// stand for either of two variables stands for neither.
#pragma once

#include "static/inspect/moment.h"

namespace gradus::inspect {

class Scope {
public:
    /// That of the function's contract.
    explicit Scope(const Run& run);
    /// That of a place in its body, which the run must be at.
    Scope(const Run& run, const ir::Location& place);

    /// Whether its name stands for it.
    [[nodiscard]] bool sees(const ir::Variable& variable) const;
    /// Of a parameter: whether its name stands for it, or for its copy in memory.
    [[nodiscard]] bool sees_parameter(const ir::Variable& parameter) const;

private:
    std::map<std::string_view, const ir::Variable*> declared_; ///< In the function. Null if in doubt.
};

} // namespace gradus::inspect
