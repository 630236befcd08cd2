// The two ends of a call. The caller, or the public entry on its behalf, tests `requires` and begins the
// callee's frame. The callee tests `ensures` and ends it.
#pragma once

#include "instrument/entry_values.h"

namespace gradus::instrument {

/// Whether its entries are not to be seen outside the file.
bool is_static(const ir::Function& function);
/// `result name(parameters)`, with `static` if need be.
std::string function_prototype(const ir::Function& function, const std::string& name,
                               const std::vector<std::string>& parameters);
/// The same, to begin a definition.
std::string function_header(const ir::Function& function, const std::string& name,
                            const std::vector<std::string>& parameters);
/// The parameters of the contract, declared under the names that `bind_arguments` gives them.
std::vector<std::string> contract_parameters(const ir::Function& function);
/// Names each parameter `gradus_arg_NAME`.
Names bind_arguments(const std::vector<const ir::Variable*>& parameters);

/// Tests `requires` at the occasion, and with `moves` begins the frame, if there is no `flag` or it is set.
void write_precondition(Context& context, Code& out, const Names& names, const Occasion& occasion, bool moves,
                        std::string_view flag);
/// The same on entry, on behalf of a caller that is not known.
void write_entry_precondition(Context& context, Code& out, const ir::Function& function, const Names& names);

/// The callee's end of a contract.
class Callee {
public:
    /// `names` must come to have the contract's parameters. The result is `gradus_returned`.
    Callee(Context& context, const ir::Function& function, Names& names);

    EntryValues& entry_values() { return entry_values_; }
    /// Whether `write_exit` writes anything.
    [[nodiscard]] bool has_exit(std::optional<ir::ObligationId> first) const;
    void write_exit(Code& out, std::optional<ir::ObligationId> first);

private:
    Context& context_;
    const ir::Function& function_;
    const Names& names_;
    EntryValues entry_values_;
};

/// Ends a frame that loses nothing, if there is no `flag` or it is set.
void write_leave(Code& out, std::string_view flag);

/// Calls code that Gradus may not have built, and tests `ensures` after it. The arguments are bound and the
/// frame has begun. It leaves the result in `gradus_returned`.
void write_trusted_call(Context& context, Code& out, const ir::Function& function, const Term& invocation);

/// The symbol that unseen callers reach.
void write_public_entry(Context& context, Code& out, const ir::Function& function);
/// The direct entry of a function whose body is elsewhere.
void write_fallback(Context& context, Code& out, const ir::Function& function);

} // namespace gradus::instrument
