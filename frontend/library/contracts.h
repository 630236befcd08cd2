// Makes the contract of each call of the C library, from the headers and from its constant arguments.
#pragma once

#include "frontend/annotation/annotation.h"
#include "frontend/library/formats.h"
#include "frontend/library/headers.h"

#include <map>

namespace gradus::frontend::library {

/// The built-in contract of that name, unless the function takes another number of arguments. It may be null.
const Entry* entry_that_fits(const ir::Function& function, std::string_view name);

class Contracts {
public:
    /// With `streams_reach_memory`, using a stream may write the program's memory, or call the program.
    Contracts(ir::Module& module, ir::SourceFiles& files, bool streams_reach_memory)
        : module_(module), files_(files), streams_reach_memory_(streams_reach_memory) {}

    /// Gives the function the built-in contract of this name, if there is one that fits its declaration.
    void adopt(ir::Function& function, std::string_view name);
    [[nodiscard]] bool has_contract(const ir::Function& function) const {
        return adopted_.contains(&function);
    }
    /// Whether it has one that may ask for something.
    [[nodiscard]] bool has_precondition(const ir::Function& function) const;

    /// Sets the contract of a call whose callee has one, and any interceptor but for its obligation.
    void describe(ir::Call& call);

private:
    struct Adopted {
        const Paragraph* paragraph;
        std::vector<std::string_view> names; ///< Of the parameters.
        bool takes_all;                      ///< Both clauses are imprecise, whatever is written.
    };

    /// Null if the clauses make no sense for these types.
    const ir::Contract* read(const ir::Function& callee, std::span<const Argument> arguments,
                             const std::string& clauses);
    /// The same without conjuncts: what holds of a call whether or not it meets the contract.
    const ir::Contract* emptied(const ir::Contract& contract);

    ir::Module& module_;
    ir::SourceFiles& files_;
    bool streams_reach_memory_;
    ir::Diagnostics problems_;
    /// With a reader of their own, a user's predicate named `cstring` does not change built-in contracts.
    annotation::Reader reader_{module_, problems_};
    std::map<const ir::Function*, Adopted> adopted_;
    std::map<std::tuple<const ir::Function*, std::string, std::vector<const ir::Type*>>, const ir::Contract*>
        read_;
    std::map<const ir::Contract*, const ir::Contract*> emptied_;
};

} // namespace gradus::frontend::library
