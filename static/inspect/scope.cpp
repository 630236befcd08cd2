#include "static/inspect/scope.h"

#include "static/infer/line_index.h"

#include <algorithm>

namespace gradus::inspect {
namespace {

std::pair<unsigned, unsigned> order_of(const ir::Location& location) {
    return {location.line, location.column};
}

bool is_at_file_scope(const ir::Variable& variable) {
    return variable.storage != ir::Storage::Register && variable.storage != ir::Storage::Stack &&
           variable.last_line == 0;
}

/// In source order. The static ones of other functions are among them.
std::vector<const ir::Variable*> declared_in_blocks(const Run& run) {
    std::vector<const ir::Variable*> variables = run.body.locals;
    for (const ir::Variable& variable : run.context.facts.module.variables)
        if (variable.last_line != 0 && variable.storage != ir::Storage::Register &&
            variable.storage != ir::Storage::Stack && variable.location.file == run.function.location.file)
            variables.push_back(&variable);
    std::erase_if(variables, [](const ir::Variable* each) { return each->is_temporary; });
    std::ranges::stable_sort(variables, {},
                             [](const ir::Variable* each) { return order_of(each->location); });
    return variables;
}

/// Empty unless `to` follows `from` in one file.
std::string_view text_between(const ir::Location& from, const ir::Location& to, infer::LineIndex& lines) {
    if (from.file == nullptr || from.file != to.file || order_of(to) < order_of(from))
        return "";
    const size_t start = lines.offset_of(from);
    return std::string_view(from.file->text).substr(start, lines.offset_of(to) - start);
}

bool leaves_its_block(std::string_view text) {
    int depth = 0;
    return std::ranges::any_of(text, [&](char each) {
        depth += (each == '{' ? 1 : 0) - (each == '}' ? 1 : 0);
        return depth < 0;
    });
}

} // namespace

Scope::Scope(const Run& run) {
    for (const ir::Variable* parameter : run.body.parameters)
        declared_[parameter->source_name] = parameter;
}

Scope::Scope(const Run& run, const ir::Location& place) : Scope(run) {
    infer::LineIndex lines;
    const auto is_taken = [&](const std::string& name) {
        return declared_.contains(name) ||
               std::ranges::any_of(run.context.facts.module.variables, [&](const ir::Variable& each) {
                   return is_at_file_scope(each) && each.source_name == name;
               });
    };
    for (const ir::Variable* variable : declared_in_blocks(run)) {
        if (sees_parameter(*variable) && variable->last_line == 0) {
            declared_[variable->source_name] = variable;
            continue;
        }
        const std::string_view since = text_between(variable->location, place, lines);
        const bool has_ended =
            variable->last_line != 0 ? variable->last_line < place.line : leaves_its_block(since);
        const bool is_reached = variable->location.line <= place.line;
        // An invariant may stand above the `for` that declares its counter.
        if (has_ended ||
            (!is_reached && run.context.state.variables.find(run.context.slot(variable)) == nullptr))
            continue;
        const std::string_view on_this_line = since.substr(since.find_last_of("\r\n") + 1);
        const bool is_sure =
            order_of(variable->location) < order_of(place) &&
            (variable->last_line != place.line || on_this_line.find_first_of("};") == std::string_view::npos);
        const bool is_meant =
            is_sure || (is_reached && !leaves_its_block(since) && !is_taken(variable->source_name));
        declared_[variable->source_name] = is_meant ? variable : nullptr;
    }
}

bool Scope::sees(const ir::Variable& variable) const {
    const auto found = declared_.find(variable.source_name);
    return found != declared_.end() ? found->second == &variable : is_at_file_scope(variable);
}

bool Scope::sees_parameter(const ir::Variable& parameter) const {
    const auto found = declared_.find(parameter.source_name);
    return found != declared_.end() && found->second != nullptr &&
           found->second->location == parameter.location;
}

} // namespace gradus::inspect
