#include "instrument/describe.h"

#include "instrument/contract.h"
#include "instrument/plugin/description.h"

#include <algorithm>
#include <sstream>

namespace gradus::instrument {
namespace {

using plugin::Record;
using StaticLocals = std::map<const ir::Function*, std::vector<const ir::Variable*>>;

/// Each belongs to the last definition that begins before it.
StaticLocals static_locals(const ir::Module& module) {
    const auto order = [](const ir::Location& at) { return std::tuple(at.file, at.line, at.column); };
    std::map<decltype(order({})), const ir::Function*> definitions;
    for (const ir::Function& function : module.functions)
        if (function.body)
            definitions[order(function.location)] = &function;
    StaticLocals found;
    for (const ir::Variable& variable : module.variables) {
        const auto after = definitions.upper_bound(order(variable.location));
        if (variable.is_defined_here && variable.last_line != 0 && after != definitions.begin())
            found[std::prev(after)->second].push_back(&variable);
    }
    return found;
}

Record record_of(Record::Kind kind, const ir::Variable& variable, size_t position = 0) {
    return {kind,
            variable.name,
            variable.source_name.empty() ? variable.name : variable.source_name,
            variable.location.line,
            variable.last_line,
            static_cast<unsigned>(position)};
}

void describe_locals(const ir::Body& body, bool has_side_stack, std::ostream& out) {
    std::vector<const ir::Variable*> parameters = body.parameters;
    for (const ir::Variable* local : body.locals) {
        if (local->is_temporary)
            continue;
        // A parameter that is copied into a local is known to the user as that local.
        const auto copied = std::ranges::find_if(parameters, [&](const ir::Variable* parameter) {
            return parameter != nullptr && parameter->location == local->location &&
                   parameter->source_name == local->source_name;
        });
        const bool is_parameter = copied != parameters.end();
        out << record_of(has_side_stack && local->is_memory() ? Record::Pointer : Record::Local, *local,
                         is_parameter ? copied - parameters.begin() + 1 : 0);
        if (is_parameter)
            *copied = nullptr;
    }
    for (size_t i = 0; i < parameters.size(); ++i)
        if (parameters[i] != nullptr)
            out << record_of(Record::Local, *parameters[i], i + 1);
}

void describe_public_entry(const ir::Function& function, std::ostream& out) {
    const std::vector<const ir::Variable*>& parameters = function.contract.parameters;
    const Names names = bind_arguments(parameters);
    out << Record{Record::Function, function.name, function.source_name};
    for (size_t i = 0; i < parameters.size(); ++i) {
        Record parameter = record_of(Record::Local, *parameters[i], i + 1);
        parameter.name = names.of(parameters[i]).text;
        out << parameter;
    }
}

} // namespace

void write_description(const ir::Module& module, const Plan& plan, Code& out) {
    StaticLocals statics = static_locals(module);
    std::ostringstream text;
    for (const ir::Function& function : module.functions) {
        if (!function.body)
            continue;
        const std::string& direct = plan.entries(function).direct;
        text << Record{Record::Function, direct, function.source_name};
        describe_locals(*function.body, plan.tracks_ownership(), text);
        for (const ir::Variable* variable : statics[&function])
            text << record_of(Record::Static, *variable);
        if (direct != function.name)
            describe_public_entry(function, text);
    }
    if (!text.view().empty())
        out.line("GRADUS_FOR_PLUGIN {}[] = {};", plugin::description_name, quote(text.view()));
}

void write_statics(const ir::Module& module, Code& out) {
    std::string text;
    for (const ir::Variable& variable : module.variables)
        if (variable.is_defined_here && variable.is_memory() && !variable.is_literal)
            text += fmt::format("{} {} {:d}\n", variable.name, variable.type->size,
                                variable.storage == ir::Storage::Constant);
    if (!text.empty())
        out.line("GRADUS_FOR_PLUGIN {}[] = {};", plugin::statics_name, quote(text));
}

} // namespace gradus::instrument
