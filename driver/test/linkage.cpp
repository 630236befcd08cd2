#include "driver/test/linkage.h"

#include "ir/walker.h"

#include <algorithm>

namespace gradus::driver::test {
namespace {

/// The functions and the objects of static duration that a function names.
class Names : public ir::Walker<Names> {
public:
    std::set<const ir::Function*> functions;
    std::set<const ir::Variable*> objects;

    void number(uint64_t) {}
    void text(std::string_view) {}

    using Walker::walk;
    template <class Other>
    void walk(const Other* const&) {}
    /// A null one is that of a call through a pointer.
    void walk(const ir::Function* const& function) { functions.insert(function); }
    void walk(const ir::Variable* const& variable) {
        if (variable != nullptr && variable->is_memory())
            objects.insert(variable);
    }
};

bool defines_symbol(const ir::Function& function) {
    return function.body && function.linkage == ir::Function::Linkage::External;
}

/// The lines that may define a symbol which the IR only declares: by an alias, an `ifunc`, or assembly.
std::string indirect_definitions(const ir::Module& module) {
    std::string found;
    const ir::SourceFile declarations{.text = module.declarations};
    for (const std::string_view line : declarations.lines())
        for (const char* word : {"alias(", "ifunc(", ".glob"})
            if (line.find(word) != std::string_view::npos)
                found += line;
    return found;
}

bool is_imported(const ir::Variable& variable) {
    return (variable.storage == ir::Storage::Global || variable.storage == ir::Storage::Constant) &&
           !variable.is_defined_here && !variable.is_literal;
}

} // namespace

bool defines_main(const ir::Module& module) {
    return std::ranges::any_of(
        module.functions, [](const ir::Function& each) { return each.body && each.source_name == "main"; });
}

Linkage::Linkage(const std::vector<File>& files, bool links_foreign_code)
    : files_(files), links_foreign_code_(links_foreign_code) {
    for (size_t file = 0; file < files.size(); ++file) {
        const std::string indirect = indirect_definitions(*files[file].module);
        const auto is_indirect = [&](const std::string& name) {
            return indirect.find(name) != std::string::npos;
        };
        for (const ir::Function& function : files[file].module->functions) {
            if (!function.body && is_indirect(function.name))
                definers_.emplace(function.name, file);
            if (defines_symbol(function)) {
                definers_.emplace(function.source_name == "main" ? "main" : function.name, file);
                bodies_.emplace(function.name, &function);
            }
            Names names;
            if (function.body)
                names.add(function.body->blocks, function.contract.precondition.formula);
            uses_[&function] = {std::move(names.functions), std::move(names.objects)};
        }
        for (const ir::Variable& variable : files[file].module->variables)
            if ((variable.is_defined_here && !variable.is_internal && !variable.is_literal) ||
                (is_imported(variable) && is_indirect(variable.name)))
                definers_.emplace(variable.name, file);
    }
}

std::vector<size_t> Linkage::closure(size_t file) const {
    std::vector<size_t> needed = {file};
    const auto need = [&](const std::string& name) {
        const auto [first, last] = definers_.equal_range(name);
        const auto is_needed = [&](const auto& each) { return std::ranges::count(needed, each.second) > 0; };
        if (first != last && std::none_of(first, last, is_needed))
            needed.push_back(first->second);
    };
    for (size_t next = 0; next < needed.size(); ++next) {
        const ir::Module& module = *files_[needed[next]].module;
        for (const ir::Function& function : module.functions)
            if (!function.body || function.linkage == ir::Function::Linkage::InlineOnly)
                need(function.name);
        for (const ir::Variable& variable : module.variables)
            if (is_imported(variable))
                need(variable.name);
    }
    return needed;
}

bool Linkage::can_link(const std::set<size_t>& files) const {
    std::set<std::string_view> defined;
    return std::ranges::all_of(definers_, [&](const auto& each) {
        return !files.contains(each.second) || defined.insert(each.first).second;
    });
}

bool Linkage::may_be_undefined(const ir::Function& function) const {
    return !links_foreign_code_ && !function.body && !function.is_library && !function.is_in_system_header &&
           function.location.file != nullptr && !function.name.starts_with("__") &&
           !definers_.contains(function.name);
}

bool Linkage::is_undefined(const ir::Variable& variable) const {
    return !links_foreign_code_ && is_imported(variable) && !definers_.contains(variable.name);
}

std::vector<std::string> Linkage::loose_ends(size_t file) const {
    std::set<std::string> names;
    for (const ir::Function& function : files_[file].module->functions)
        if (may_be_undefined(function))
            names.insert(function.name);
    for (const ir::Variable& variable : files_[file].module->variables)
        if (is_undefined(variable))
            names.insert(variable.name);
    return {names.begin(), names.end()};
}

/// A call through a pointer, or of unknown code, may lead to any function whose address is taken.
Linkage::Uses Linkage::reach(const ir::Function& function) const {
    Uses reached;
    std::vector<const ir::Function*> pending = {&function};
    bool has_escaped = false;
    while (!pending.empty()) {
        const ir::Function* next = pending.back();
        pending.pop_back();
        const bool is_unknown =
            next == nullptr || (!next->body && !next->is_library && !bodies_.contains(next->name));
        if (is_unknown && !std::exchange(has_escaped, true))
            for (const auto& [each, uses] : uses_)
                if (each->escapes)
                    pending.push_back(each);
        if (next == nullptr || !reached.functions.insert(next).second)
            continue;
        const Uses& uses = uses_.at(next);
        pending.insert(pending.end(), uses.functions.begin(), uses.functions.end());
        reached.objects.insert(uses.objects.begin(), uses.objects.end());
        if (!next->body)
            for (auto [each, last] = bodies_.equal_range(next->name); each != last; ++each)
                pending.push_back(each->second);
    }
    return reached;
}

std::set<std::string> Linkage::shared_state(const ir::Function& function) const {
    const Uses reached = reach(function);
    std::set<const ir::Variable*> named_elsewhere;
    for (const auto& [each, uses] : uses_)
        if (!reached.functions.contains(each))
            named_elsewhere.insert(uses.objects.begin(), uses.objects.end());
    std::set<std::string> found;
    for (const ir::Variable* each : reached.objects)
        if (each->storage == ir::Storage::Global && (!each->is_internal || named_elsewhere.contains(each)))
            found.insert(each->source_name);
    return found;
}

std::string Linkage::undefined_object(const ir::Function& function) const {
    std::set<std::string> found;
    for (const ir::Variable* each : reach(function).objects)
        if (is_undefined(*each))
            found.insert(each->source_name);
    return found.empty() ? "" : *found.begin();
}

} // namespace gradus::driver::test
