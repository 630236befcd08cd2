// What follows from how predicates and functions use one another.
#include "frontend/annotation/clause.h"
#include "frontend/annotation/definitions.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>
#include <fmt/core.h>

#include <set>

namespace gradus::frontend::annotation {
namespace {

using E = ir::Expression;
using Entity = std::variant<const ir::Predicate*, const ir::SpecFunction*>;

void note_use(const E& expression, std::vector<Entity>& uses) {
    if (const auto* apply = std::get_if<E::Apply>(&expression.node))
        uses.emplace_back(apply->function);
    if (const auto* unfolding = std::get_if<E::Unfolding>(&expression.node))
        uses.emplace_back(unfolding->instance.predicate);
}

std::vector<Entity> uses_of(const ir::Formula& formula) {
    const std::vector<const ir::Predicate*> predicates = predicates_named(formula);
    std::vector<Entity> uses(predicates.begin(), predicates.end());
    for_each_expression(formula, [&](const E& part) { note_use(part, uses); });
    return uses;
}

std::vector<Entity> uses_of(const ir::Expr& expression) {
    std::vector<Entity> uses;
    if (expression != nullptr)
        for_each_expression(*expression, [&](const E& part) { note_use(part, uses); });
    return uses;
}

/// Definitions that all reach one another. Each list is in source order.
struct Component {
    std::vector<ir::Predicate*> predicates;
    std::vector<ir::SpecFunction*> functions;
    std::set<Entity> members;

    [[nodiscard]] bool has_any(const std::vector<Entity>& uses) const {
        return std::ranges::any_of(uses, [&](const Entity& used) { return members.contains(used); });
    }
};

/// Each comes after all those that it uses.
std::vector<Component> components_of(ir::Module& module) {
    std::map<Entity, size_t> vertices;
    for (const ir::Predicate& predicate : module.predicates)
        vertices.emplace(&predicate, vertices.size());
    for (const ir::SpecFunction& function : module.spec_functions)
        vertices.emplace(&function, vertices.size());

    boost::adjacency_list<> graph(vertices.size());
    const auto connect = [&](Entity user, const std::vector<Entity>& uses) {
        for (const Entity& used : uses)
            add_edge(vertices.at(user), vertices.at(used), graph);
    };
    for (const ir::Predicate& predicate : module.predicates)
        connect(&predicate, uses_of(predicate.body.formula));
    for (const ir::SpecFunction& function : module.spec_functions) {
        connect(&function, uses_of(function.precondition.formula));
        connect(&function, uses_of(function.measure));
        connect(&function, uses_of(function.body));
    }

    // Tarjan's algorithm numbers the components in reverse topological order.
    std::vector<size_t> numbers(vertices.size());
    std::vector<Component> components(boost::strong_components(graph, numbers.data()));
    for (const auto& [entity, vertex] : vertices)
        components[numbers[vertex]].members.insert(entity);
    for (ir::Predicate& predicate : module.predicates)
        components[numbers[vertices.at(&predicate)]].predicates.push_back(&predicate);
    for (ir::SpecFunction& function : module.spec_functions)
        components[numbers[vertices.at(&function)]].functions.push_back(&function);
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
        predicate->is_recursive = component.has_any(uses_of(predicate->body.formula));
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
    if (!component.predicates.empty() || component.has_any(uses_of(function.precondition.formula)) ||
        component.has_any(uses_of(function.measure)))
        fail(function.location,
             fmt::format("'{}' depends on itself through a predicate, a 'requires' or a 'decreases', so it "
                         "cannot be shown to terminate",
                         function.name));
    if (function.precondition.is_precise && !names_memory(function.precondition.formula) &&
        reads_owned_memory(*function.body))
        fail(function.location,
             fmt::format("'{}' reads memory, but its 'requires' names none", function.name),
             "add 'requires readable(...)' before the '='");

    if (!component.has_any(uses_of(function.body))) {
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
