// Puts back together the expressions that lowering took apart.
#pragma once

#include "static/infer/expressions.h"

#include <map>

namespace gradus::inspect {

using ir::Expr;

class SourceForms {
public:
    explicit SourceForms(const ir::Body& body);

    /// With each temporary replaced by what it was computed from, unless that is a call or a branch.
    [[nodiscard]] Expr of(const Expr& expression) const;

    /// Reads of the memory that the body reads or writes, each once, from those nearest above the line.
    [[nodiscard]] infer::Exprs accesses_near(unsigned line) const;

private:
    std::map<const ir::Variable*, Expr> definitions_; ///< Null if there are several.
    std::vector<std::pair<unsigned, ir::PlacePtr>> accesses_;
};

} // namespace gradus::inspect
