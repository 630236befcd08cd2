#include "static/definition_order.h"

#include "ir/queries.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

namespace gradus::verifier {
namespace {

class Dependencies {
public:
    explicit Dependencies(const ir::Module& module) {
        for (const ir::Predicate& predicate : module.predicates)
            vertices_.emplace(&predicate, add_vertex(graph));
        for (const ir::SpecFunction& function : module.spec_functions)
            vertices_.emplace(&function, add_vertex(graph));
        for (const ir::Predicate& predicate : module.predicates)
            add(&predicate, predicate.body.formula);
        for (const ir::SpecFunction& function : module.spec_functions) {
            add(&function, function.precondition.formula);
            add(&function, *function.body);
            if (function.measure)
                add(&function, *function.measure);
        }
    }

    /// The predicates in their order, and then the functions.
    boost::adjacency_list<> graph;

private:
    void add(const void* user, const void* used) { add_edge(vertices_.at(user), vertices_.at(used), graph); }

    void add(const void* user, const ir::Expression& expression) {
        if (const auto* apply = std::get_if<ir::Expression::Apply>(&expression.node))
            add(user, apply->function);
        if (const auto* unfolding = std::get_if<ir::Expression::Unfolding>(&expression.node))
            add(user, unfolding->instance.predicate);
        for_each_operand(expression, [&](const ir::Expr& operand) { add(user, *operand); });
    }

    void add(const void* user, const ir::Formula& formula) {
        for_each_part(formula, [&](const ir::Part& part) {
            if (const ir::Predicate* named = predicate_in(part))
                add(user, named);
            for_each_operand(part, [&](const ir::Expr& operand) { add(user, *operand); });
        });
    }

    std::map<const void*, size_t> vertices_;
};

} // namespace

std::vector<DefinitionGroup> definitions_in_order(const ir::Module& module) {
    const Dependencies dependencies(module);
    std::vector<size_t> component(num_vertices(dependencies.graph));
    // Tarjan's algorithm numbers a component only after those that it reaches.
    std::vector<DefinitionGroup> groups(boost::strong_components(
        dependencies.graph,
        boost::make_iterator_property_map(component.begin(), boost::identity_property_map())));
    auto next = component.begin();
    for (const ir::Predicate& predicate : module.predicates)
        groups[*next++].predicates.push_back(&predicate);
    for (const ir::SpecFunction& function : module.spec_functions)
        groups[*next++].functions.push_back(&function);
    return groups;
}

} // namespace gradus::verifier
