#include "frontend/library/contracts.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace gradus::frontend::library {
namespace {

/// The positions of the parameters with this name.
std::vector<size_t> positions(const Entry& entry, llvm::StringRef name) {
    std::vector<size_t> found;
    size_t position = 0;
    for (const llvm::StringRef parameter : llvm::split(entry.parameters, ' ')) {
        if (parameter == name)
            found.push_back(position);
        ++position;
    }
    return found;
}

std::string argument_name(size_t position) {
    return fmt::format("argument{}", position + 1);
}

class ParameterScope : public annotation::Scope {
public:
    explicit ParameterScope(const ir::Contract& contract) : contract_(contract) {}

    Meaning find(const std::string& name) override {
        for (const ir::Variable* parameter : contract_.parameters)
            if (parameter->source_name == name)
                return parameter;
        return {};
    }
    const ir::Type* find_tag(const std::string&) override { return nullptr; }

private:
    const ir::Contract& contract_;
};

/// The arguments that are read as strings. Nothing if the call may touch more than the entry says.
std::optional<std::vector<size_t>> string_arguments(const Entry& entry, std::span<const Argument> arguments) {
    std::vector<size_t> strings = positions(entry, "text");
    for (const size_t format : positions(entry, "format")) {
        if (format >= arguments.size() || !arguments[format].literal)
            return std::nullopt;
        const auto converted = strings_of_format(*arguments[format].literal);
        if (!converted)
            return std::nullopt;
        for (const size_t each : *converted)
            strings.push_back(format + 1 + each);
    }
    const auto is_string = [&](size_t i) {
        return i < arguments.size() && arguments[i].type->is_pointer() &&
               arguments[i].type->element->kind == ir::Type::Kind::Integer &&
               arguments[i].type->element->size == 1;
    };
    if (!std::ranges::all_of(strings, is_string))
        return std::nullopt;
    std::erase_if(strings, [&](size_t i) { return arguments[i].literal.has_value(); });
    return strings;
}

} // namespace

std::optional<std::vector<size_t>> strings_of_format(std::string_view format) {
    std::vector<size_t> strings;
    size_t argument = 0;
    format = format.substr(0, format.find('\0'));
    for (size_t start = format.find('%'); start != std::string_view::npos; start = format.find('%')) {
        const size_t end = format.find_first_not_of("-+ #'0123456789*.hlLqjzt", start + 1);
        if (end == std::string_view::npos)
            return std::nullopt;
        const std::string_view options = format.substr(start, end - start);
        const char conversion = format[end];
        format.remove_prefix(end + 1);
        argument += std::ranges::count(options, '*');
        if (conversion == 's' && options.find_first_of(".l") == std::string_view::npos)
            strings.push_back(argument++);
        else if (llvm::StringRef("diouxXbBeEfFgGaAcp").contains(conversion))
            ++argument;
        else if (conversion != '%' && conversion != 'm')
            return std::nullopt;
    }
    return strings;
}

void Contracts::adopt(ir::Function& function, const Entry& entry) {
    function.is_library = true;
    entries_[&function] = &entry;
    // Reports show the parameters by the names that the contract uses, not by the header's.
    llvm::SmallVector<llvm::StringRef> names;
    llvm::SplitString(entry.parameters, names);
    std::vector<const ir::Variable*>& parameters = function.contract.parameters;
    for (size_t i = 0; i < parameters.size(); ++i) {
        const bool is_named = i < names.size() && names[i] != "text";
        parameters[i] = add_parameter(i, is_named ? names[i].str() : argument_name(i), parameters[i]->type);
    }
    if (positions(entry, "format").empty())
        read(entry, positions(entry, "text"), function.contract);
}

const ir::Contract& Contracts::of_call(const ir::Function& callee, std::span<const Argument> arguments) {
    const Entry& entry = *entries_.at(&callee);
    const auto strings = string_arguments(entry, arguments);
    if (!strings || (callee.contract.precondition.is_precise && *strings == positions(entry, "text")))
        return callee.contract;

    ir::Contract& contract = module_.call_contracts.emplace_back(
        ir::Contract{.parameters = callee.contract.parameters, .result = callee.contract.result});
    for (size_t i = contract.parameters.size(); i < arguments.size(); ++i)
        contract.parameters.push_back(add_parameter(i, argument_name(i), arguments[i].type));
    read(entry, *strings, contract);
    return contract;
}

const ir::Variable* Contracts::add_parameter(size_t position, std::string name, const ir::Type* type) {
    return &module_.variables.emplace_back(ir::Variable{
        .name = "gradus_" + argument_name(position), .source_name = std::move(name), .type = type});
}

void Contracts::read(const Entry& entry, std::span<const size_t> strings, ir::Contract& contract) {
    std::string precondition;
    std::string postcondition;
    const auto add = [](std::string& clauses, std::string_view keyword, std::string_view formula) {
        if (!formula.empty())
            clauses += fmt::format(" {} {};", keyword, formula);
    };
    for (const size_t position : strings)
        add(precondition, "requires", fmt::format("cstring({})", argument_name(position)));
    add(precondition, "requires", entry.reads);
    add(precondition, "requires", entry.writes);
    add(postcondition, "ensures", entry.writes);
    add(postcondition, "ensures", entry.ensures);

    if (!precondition.empty() || !postcondition.empty()) {
        const ir::SourceFile& file = files_.emplace_back(
            ir::SourceFile{.path = "<C library>", .text = "//@" + precondition + postcondition});
        ir::Diagnostics none;
        ParameterScope scope(contract);
        reader_.read_contract(annotation::split_comment(file.text, {&file, 1, 1}, ir::Dialect::C, none),
                              scope, contract);
    }
    const ir::Clause trivial{.text = "true", .has_unknown = false, .is_precise = true};
    if (precondition.empty())
        contract.precondition = trivial;
    if (postcondition.empty())
        contract.postcondition = trivial;
}

} // namespace gradus::frontend::library
