// Puts a temporary that is used once back into the expression that uses it.
#pragma once

#include "instrument/code.h"
#include "instrument/expression.h"
#include "ir/program.h"
#include "ir/traversal.h"

#include <unordered_set>

namespace gradus::instrument {

/// A `value` that is a struct or union must be an lvalue.
Term assignment(const Term& target, const ir::Type& type, const Term& value);

/// A value that can neither fail nor change anything is held back until something that could change it is
/// about to be written. If that uses the temporary, the value stands in its place.
class Temporaries {
public:
    Temporaries(const ir::Body& body, Names& names, Code& out);

    /// Notes which of the values held back the next instruction or terminator uses.
    template <class Step>
    void begin(const Step& step) {
        for_each_operand(step, [&](const ir::Expr& operand) { consume(*operand); });
    }

    /// Gives false if the variable must be assigned after all.
    bool hold_back(const ir::Variable* variable, const Term& value);
    /// Assigns all that are still held back.
    void flush();
    /// The variable is not declared, and 0 stands in its place.
    void leave_out(const ir::Variable* variable);

    [[nodiscard]] bool needs_declaration(const ir::Variable* variable) const;
    [[nodiscard]] bool is_assigned(const ir::Variable* variable) const;

private:
    void consume(const ir::Expression& expression);

    struct Counts {
        unsigned reads = 0, writes = 0;
    };
    Names& names_;
    Code& out_;
    std::unordered_map<const ir::Variable*, Counts> counts_;
    std::vector<const ir::Variable*> held_;
    std::unordered_set<const ir::Variable*> inlined_;
};

} // namespace gradus::instrument
