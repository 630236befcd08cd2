// What a function keeps from its entry for `\old`. Only what some remaining check asks for is kept.
#pragma once

#include "instrument/formula_expression.h"

namespace gradus::instrument {

class EntryValues {
public:
    /// `names` has the function's parameters, and those of its contract.
    EntryValues(Context& context, const ir::Function& function, const Names& names)
        : context_(context), function_(function), names_(names) {}

    /// The value on entry of an expression with no bound variable in it.
    Number value_of(const ir::Expression& operand);
    /// If the operand names one of the bound variables, arranges for `gradus_past` to hold what it may read.
    bool keep_memory_for(const ir::Expression& operand, const std::vector<Binder>& binders);

    /// Once all have been asked for.
    void write_entry(Code& out);

private:
    [[nodiscard]] bool is_known_on_entry(const ir::Expression& bound,
                                         const std::vector<Binder>& binders) const;
    [[nodiscard]] bool is_constant_parameter(const ir::Variable* variable) const;
    void write_past(Code& out);

    Context& context_;
    const ir::Function& function_;
    const Names& names_;
    std::map<std::string, Number> values_; ///< By fingerprint.
    Code evaluations_;
    std::set<std::string> recordings_;
    bool keeps_precondition_ = false;
};

} // namespace gradus::instrument
