// What follows from how predicates and functions use one another.
#include "frontend/annotation/clause.h"
#include "frontend/annotation/definitions.h"
#include "ir/definitions.h"

#include <fmt/core.h>

#include <set>

namespace gradus::frontend::annotation {
namespace {

using E = ir::Expression;

/// Definitions that all reach one another. Each list is in source order.
struct Component {
    std::vector<ir::Predicate*> predicates;
    std::vector<ir::SpecFunction*> functions;
    std::set<ir::Definition> members;

    [[nodiscard]] bool has_any(const std::vector<ir::Definition>& uses) const {
        return std::ranges::any_of(uses, [&](const ir::Definition& used) { return members.contains(used); });
    }
};

/// Each comes after all those that it uses.
std::vector<Component> components_of(ir::Module& module) {
    const std::map<ir::Definition, size_t> numbers = definition_components(module);
    std::vector<Component> components;
    for (const auto& [definition, number] : numbers) {
        components.resize(std::max(components.size(), number + 1));
        components[number].members.insert(definition);
    }
    for (ir::Predicate& predicate : module.predicates)
        components[numbers.at(&predicate)].predicates.push_back(&predicate);
    for (ir::SpecFunction& function : module.spec_functions)
        components[numbers.at(&function)].functions.push_back(&function);
    return components;
}

void settle_predicates(const Component& component) {
    // Within the component, only what a body says itself can tell against it.
    for (ir::Predicate* predicate : component.predicates)
        predicate->body.is_precise = true;
    bool are_precise = true;
    bool touch_memory = false;
    for (const ir::Predicate* predicate : component.predicates) {
        const ir::Clause& body = predicate->body;
        are_precise = are_precise && is_precise(body);
        touch_memory = touch_memory || names_memory(body.formula) ||
                       std::ranges::any_of(body.conjuncts, &ir::Conjunct::reads_memory);
    }
    for (ir::Predicate* predicate : component.predicates) {
        predicate->body.is_precise = are_precise;
        predicate->touches_memory = touch_memory;
        predicate->is_recursive = component.has_any(definitions_used(predicate->body.formula));
    }
}

/// Whether it reads, other than by applying a function, memory that is not open to all.
bool reads_owned_memory(const E& expression) {
    return contains(expression, [](const E& part) {
        const auto* read = std::get_if<E::Read>(&part.node);
        if (read == nullptr)
            return std::holds_alternative<E::StringLength>(part.node);
        const ir::Variable* root = read->place->root();
        return root == nullptr || root->storage == ir::Storage::Global;
    });
}

void settle_function(Context& context, ir::SpecFunction& function, const Component& component) {
    function.precondition.is_precise = is_precise(function.precondition);
    if (function.body == nullptr)
        return;
    if (!component.predicates.empty() || component.has_any(definitions_used(function.precondition.formula)) ||
        component.has_any(definitions_used(function.measure)))
        fail(function.location,
             fmt::format("'{}' depends on itself through a predicate, a 'requires' or a 'decreases', so it "
                         "cannot be shown to terminate",
                         function.name));
    if (function.precondition.is_precise && !names_memory(function.precondition.formula) &&
        reads_owned_memory(*function.body))
        fail(function.location,
             fmt::format("'{}' reads memory, but its 'requires' names none", function.name),
             "add 'requires readable(...)' before the '='");

    if (!component.has_any(definitions_used(function.body))) {
        function.measure = nullptr;
        return;
    }
    if (function.measure == nullptr && component.functions.size() == 1)
        function.measure = evident_measure(context, function);
    if (function.measure == nullptr)
        fail(function.location,
             fmt::format("the recursive function '{}' has no evident measure", function.name),
             "add 'decreases e' before the '=', with an integer that each call makes smaller");
}

} // namespace

void settle_definitions(Context& context) {
    for (const Component& component : components_of(context.module)) {
        settle_predicates(component);
        for (ir::SpecFunction* function : component.functions)
            attempt(context.diagnostics, [&] { settle_function(context, *function, component); });
    }
    for (ir::Predicate& predicate : context.module.predicates)
        if (predicate.body.is_precise)
            predicate.framing =
                add_framing(context.module, predicate.body, ir::ObligationKind::Predicate, predicate.name);
}

} // namespace gradus::frontend::annotation
