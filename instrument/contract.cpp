#include "instrument/contract.h"

#include "instrument/check.h"

namespace gradus::instrument {
namespace {

bool returns_value(const ir::Function& function) {
    return function.result->kind != ir::Type::Kind::Void;
}

Term forward(const ir::Function& function, const std::string& target) {
    const Names names = bind_arguments(function.contract.parameters);
    std::vector<std::string> arguments;
    arguments.reserve(function.contract.parameters.size());
    for (const ir::Variable* parameter : function.contract.parameters)
        arguments.push_back(names.of(parameter).text);
    return call(target, arguments);
}

} // namespace

bool is_static(const ir::Function& function) {
    return function.linkage == ir::Function::Linkage::Internal ||
           (function.linkage == ir::Function::Linkage::InlineOnly && function.body);
}

std::string function_prototype(const ir::Function& function, const std::string& name,
                               const std::vector<std::string>& parameters) {
    const std::string list = function.is_variadic ? join(parameters) + (parameters.empty() ? "..." : ", ...")
                             : parameters.empty() ? "void"
                                                  : join(parameters);
    return function.attributes + (is_static(function) ? "static " : "") +
           function.result->declare(fmt::format("{}({})", name, list));
}

std::string function_header(const ir::Function& function, const std::string& name,
                            const std::vector<std::string>& parameters) {
    return (function.body ? function.body->attributes : "") + function_prototype(function, name, parameters);
}

Names bind_arguments(const std::vector<const ir::Variable*>& parameters) {
    Names names;
    std::set<std::string> taken;
    for (const ir::Variable* parameter : parameters) {
        std::string name = "gradus_arg_" + parameter->name;
        while (!taken.insert(name).second)
            name += '_';
        names.terms[parameter] = {name};
    }
    return names;
}

std::vector<std::string> contract_parameters(const ir::Function& function) {
    const Names names = bind_arguments(function.contract.parameters);
    std::vector<std::string> parameters;
    parameters.reserve(function.contract.parameters.size());
    for (const ir::Variable* parameter : function.contract.parameters)
        parameters.push_back(parameter->type->declare(names.of(parameter).text));
    return parameters;
}

void write_precondition(Context& context, Code& out, const Names& names, const Occasion& occasion, bool moves,
                        std::string_view flag) {
    FormulaPrinter printer(context, names, nullptr);
    printer.state.is_on_entry = true;
    write_check(context, out, printer, occasion, moves ? Transfer::EnterCall : Transfer::None, flag);
}

void write_entry_precondition(Context& context, Code& out, const ir::Function& function, const Names& names) {
    const Entries& entries = context.plan.entries(function);
    Occasion occasion = at_entry(function.contract);
    occasion.is_known_to_hold = !entries.tests_on_entry;
    write_precondition(context, out, names, occasion, entries.has_frame, entries.frame_flag);
}

Callee::Callee(Context& context, const ir::Function& function, Names& names)
    : context_(context), function_(function), names_(names), entry_values_(context, function, names) {
    if (function.contract.result != nullptr)
        names.terms[function.contract.result] = {"gradus_returned"};
}

bool Callee::has_exit(std::optional<ir::ObligationId> first) const {
    return context_.plan.entries(function_).has_frame ||
           has_check(context_, at_return(function_.contract, first));
}

void Callee::write_exit(Code& out, std::optional<ir::ObligationId> first) {
    const bool has_frame = context_.plan.entries(function_).has_frame;
    const bool may_leak = has_frame && function_.contract.frames_postcondition() &&
                          !context_.verdicts.leak_free.contains(&function_);
    FormulaPrinter printer(context_, names_, &entry_values_);
    write_check(context_, out, printer, at_return(function_.contract, first),
                may_leak ? Transfer::Return : Transfer::None);
    if (has_frame && !may_leak)
        write_leave(out, context_.plan.entries(function_).frame_flag);
}

void write_leave(Code& out, std::string_view flag) {
    out.line("{}gradus_leave();", flag.empty() ? "" : fmt::format("if ({}) ", flag));
}

void write_trusted_call(Context& context, Code& out, const ir::Function& function, const Term& invocation) {
    Names names = bind_arguments(function.contract.parameters);
    Callee callee(context, function, names);
    Code exit;
    callee.write_exit(exit, std::nullopt);
    callee.entry_values().write_entry(out);
    out.line("{}{};", returns_value(function) ? function.result->declare("gradus_returned") + " = " : "",
             invocation.text);
    out.append(exit);
}

void write_public_entry(Context& context, Code& out, const ir::Function& function) {
    const Entries& entries = context.plan.entries(function);
    out.locate(function.location);
    out.open(function_header(function, function.name, contract_parameters(function)));
    if (context.plan.tracks_ownership() && is_stand_in(function))
        out.add("GRADUS_USE_ALL_MEMORY;");
    write_entry_precondition(context, out, function, bind_arguments(function.contract.parameters));
    out.line("{}{};", returns_value(function) ? "return " : "", forward(function, entries.direct).text);
    out.leave_source();
    out.close("\n");
}

void write_fallback(Context& context, Code& out, const ir::Function& function) {
    out.locate(function.location);
    // Where Gradus builds the body with the same contract, its direct entry takes the place of this one.
    const bool is_weak = function.linkage != ir::Function::Linkage::Internal;
    out.open((is_weak ? "__attribute__((__weak__)) " : "") +
             function_header(function, context.plan.entries(function).direct, contract_parameters(function)));
    write_trusted_call(context, out, function, forward(function, function.name));
    if (returns_value(function))
        out.add("return gradus_returned;");
    out.leave_source();
    out.close("\n");
}

} // namespace gradus::instrument
