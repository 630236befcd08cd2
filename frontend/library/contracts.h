// Built-in contracts, read from a table that is written in the annotation language.
#pragma once

#include "frontend/annotation/annotation.h"
#include "frontend/library/table.h"

#include <map>

namespace gradus::frontend::library {

struct Argument {
    const ir::Type* type;
    std::optional<std::string> literal; ///< Its characters, if it is a string literal.
};

class Contracts {
public:
    Contracts(ir::Module& module, ir::SourceFiles& files, annotation::Reader& reader)
        : module_(module), files_(files), reader_(reader) {}

    /// Makes it a library function with this contract.
    void adopt(ir::Function& function, const Entry& entry);

    /// The contract of one call, which may be the callee's own.
    const ir::Contract& of_call(const ir::Function& callee, std::span<const Argument> arguments);

private:
    const ir::Variable* add_parameter(size_t position, std::string name, const ir::Type* type);
    void read(const Entry& entry, std::span<const size_t> strings, ir::Contract& contract);

    ir::Module& module_;
    ir::SourceFiles& files_;
    annotation::Reader& reader_;
    std::map<const ir::Function*, const Entry*> entries_;
};

/// Which of the arguments after a format of `printf` it reads as strings, counted from 0. Nothing if it
/// touches memory in any other way, or is not understood.
std::optional<std::vector<size_t>> strings_of_format(std::string_view format);

} // namespace gradus::frontend::library
