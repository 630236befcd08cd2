#include "frontend/library/contracts.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

namespace gradus::frontend::library {
namespace {

/// No formula is enough for the call, so it is always intercepted.
constexpr std::string_view never_enough = " requires false;";

bool mentions(std::string_view clauses, std::string_view text) {
    return clauses.find(text) != std::string_view::npos;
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

/// The string, if the pointer is to the start of a constant that holds one.
std::optional<std::string> constant_text(const ir::Expression& pointer) {
    using E = ir::Expression;
    if (const auto* cast = std::get_if<E::Convert>(&pointer.node))
        return pointer.type->is_pointer() ? constant_text(*cast->operand) : std::nullopt;
    const auto* address = std::get_if<E::Address>(&pointer.node);
    if (address == nullptr || !std::holds_alternative<ir::Place::Named>(address->place->node))
        return std::nullopt;
    const ir::Variable& array = *address->place->root();
    if (array.storage != ir::Storage::Constant || !array.initial_value ||
        !array.initial_value->addresses.empty() || address->place->is_volatile())
        return std::nullopt;
    std::string text;
    for (const ir::InitialValue::Bytes& run : array.initial_value->runs)
        if (run.offset == text.size())
            text += run.values;
    text.resize(std::min(text.find('\0'), text.size()));
    return text.size() < array.type->size ? std::optional(text) : std::nullopt;
}

size_t position_of(std::span<const Argument> arguments, std::string_view name) {
    return std::ranges::find(arguments, name, &Argument::name) - arguments.begin();
}

std::optional<Format> format_of(const Paragraph& paragraph, std::span<const Argument> arguments) {
    const size_t position = position_of(arguments, "format");
    const std::optional<std::string>& text = arguments[position].text;
    if (!text)
        return std::nullopt;
    const std::span<const Argument> rest = arguments.subspan(position + 1);
    if (paragraph.format == Paragraph::Format::Print)
        return read_print_format(*text, rest);
    return read_scan_format(*text, rest, position_of(arguments, "input") < position ? "input" : "");
}

/// Adds what the format says, and gives whether the result is exact.
bool add_format(std::string& clauses, const std::optional<Format>& format) {
    if (!format || (format->most.empty() && mentions(clauses, "MOST"))) {
        clauses = never_enough;
        return false;
    }
    boost::replace_all(clauses, "LEAST", format->least);
    boost::replace_all(clauses, "MOST", format->most);
    boost::replace_all(clauses, "IS_TEXT", format->is_text ? "true" : "false");
    clauses.insert(0, format->clauses);
    return format->is_exact;
}

ir::Interceptor interceptor_of(const Paragraph::Interception& interception,
                               std::span<const Argument> arguments, const ir::Contract* enough) {
    ir::Interceptor interceptor{.kind = interception.kind,
                                .function = std::string(function_in(interception.call)),
                                .contract = enough,
                                .writes_memory =
                                    enough == nullptr || owns_anything(enough->precondition.formula)};
    std::vector<size_t>& passed = interceptor.arguments;
    for (const std::string_view name : names_in(interception.call)) {
        if (name != "...")
            passed.push_back(position_of(arguments, name));
        while (name == "..." && passed.back() + 1 < arguments.size())
            passed.push_back(passed.back() + 1);
    }
    return interceptor;
}

bool uses_standard_stream(llvm::StringRef name) {
    static constexpr std::array users = {"printf",  "vprintf", "puts",  "putchar", "perror",
                                         "getchar", "gets",    "scanf", "vscanf"};
    if (!name.consume_front("__isoc99_"))
        name.consume_front("__");
    if (!name.consume_back("_chk"))
        name.consume_back("_unlocked");
    return llvm::is_contained(users, name);
}

} // namespace

const Entry* entry_that_fits(const ir::Function& function, std::string_view name) {
    const Entry* entry = find_entry(name);
    if (entry == nullptr)
        return nullptr;
    std::vector<std::string_view> names = names_in(entry->declarator);
    const bool is_variadic = std::erase(names, "...") != 0;
    return is_variadic == function.is_variadic && names.size() == function.contract.parameters.size()
               ? entry
               : nullptr;
}

void Contracts::adopt(ir::Function& function, std::string_view name) {
    if (module_.dialect == ir::Dialect::C) {
        const Entry* entry = entry_that_fits(function, name);
        if (entry == nullptr || has_contract(function))
            return;
        std::vector<std::string_view> names = names_in(entry->declarator);
        std::erase(names, "...");
        function.writes = entry->paragraph->writes;
        const std::string& clauses = entry->paragraph->clauses;
        const bool takes_all =
            mentions(clauses, " requires ?") ||
            (streams_reach_memory_ && (llvm::is_contained(names, "stream") || uses_standard_stream(name)));
        adopted_[&function] = {entry->paragraph, std::move(names), takes_all};
        // With a `?` it may do more than its clauses say, like any function that Gradus did not build.
        if (takes_all || mentions(clauses, " ensures ?"))
            return;
    }
    function.is_library = true;
    function.contract.precondition = function.contract.postcondition = annotation::true_clause();
}

bool Contracts::has_precondition(const ir::Function& function) const {
    if (!has_contract(function))
        return false;
    const Paragraph& paragraph = *adopted_.at(&function).paragraph;
    return paragraph.interception || mentions(paragraph.clauses, " requires ") ||
           mentions(paragraph.clauses, " preserves ");
}

void Contracts::describe(ir::Call& call) {
    const ir::Function& callee = *call.callee;
    const auto& [paragraph, names, takes_all] = adopted_.at(&callee);
    std::vector<Argument> arguments;
    arguments.reserve(call.arguments.size());
    for (const auto [i, value] : llvm::enumerate(call.arguments)) {
        const bool is_declared = i < names.size();
        arguments.push_back({is_declared ? std::string(names[i]) : fmt::format("argument{}", i + 1),
                             is_declared ? callee.contract.parameters[i]->type : value->type,
                             constant_text(*value)});
    }

    std::string clauses = paragraph->clauses;
    const bool is_exact =
        paragraph->format == Paragraph::Format::None || add_format(clauses, format_of(*paragraph, arguments));
    for (const Argument& argument : arguments)
        if (argument.text)
            boost::replace_all(clauses, " requires cstring(" + argument.name + ");", "");
    const ir::Contract* enough = mentions(clauses, never_enough) ? nullptr : read(callee, arguments, clauses);

    const std::optional<Paragraph::Interception>& interception = paragraph->interception;
    if (interception && (!interception->is_only_if_inexact || !is_exact || enough == nullptr)) {
        call.interceptor = interceptor_of(*interception, arguments, enough);
        call.contract = enough != nullptr ? emptied(*enough) : &callee.contract;
    } else {
        static const ir::Contract unknown;
        call.contract = enough != nullptr ? enough : &unknown;
    }
}

const ir::Contract* Contracts::read(const ir::Function& callee, std::span<const Argument> arguments,
                                    const std::string& clauses) {
    // Parameters cost time at each call, so the last ones are left out unless a clause names them.
    while (!arguments.empty() && !mentions(clauses, arguments.back().name))
        arguments = arguments.first(arguments.size() - 1);
    std::vector<const ir::Type*> types;
    std::ranges::transform(arguments, std::back_inserter(types), &Argument::type);
    const auto [known, is_new] = read_.try_emplace({&callee, clauses, std::move(types)});
    if (!is_new)
        return known->second;

    ir::Contract contract{.result = callee.contract.result};
    for (const auto [i, argument] : llvm::enumerate(arguments))
        contract.parameters.push_back(
            &module_.variables.emplace_back(ir::Variable{.name = fmt::format("gradus_argument{}", i + 1),
                                                         .source_name = argument.name,
                                                         .type = argument.type}));
    problems_.clear();
    if (!clauses.empty()) {
        const ir::SourceFile& file =
            files_.emplace_back(ir::SourceFile{.path = "<C library>", .text = "/*@\n" + clauses + "*/"});
        ParameterScope scope(contract);
        reader_.read_contract(annotation::split_comment(file.text, {&file, 1, 1}, ir::Dialect::C, problems_),
                              scope, contract);
    }
    if (!problems_.empty())
        return nullptr;

    for (ir::Clause* clause : {&contract.precondition, &contract.postcondition}) {
        if (adopted_.at(&callee).takes_all) {
            clause->has_unknown = true;
            clause->is_precise = false;
        } else if (clause->location.file == nullptr) {
            *clause = annotation::true_clause();
        }
    }
    return known->second = &module_.call_contracts.emplace_back(std::move(contract));
}

const ir::Contract* Contracts::emptied(const ir::Contract& contract) {
    const ir::Contract*& known = emptied_[&contract];
    if (known == nullptr) {
        const ir::Clause clause = contract.precondition.is_precise ? annotation::true_clause() : ir::Clause();
        known = &module_.call_contracts.emplace_back(ir::Contract{.parameters = contract.parameters,
                                                                  .result = contract.result,
                                                                  .precondition = clause,
                                                                  .postcondition = clause});
    }
    return known;
}

} // namespace gradus::frontend::library
