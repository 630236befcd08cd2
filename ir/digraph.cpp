#include "ir/digraph.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/strong_components.hpp>

namespace gradus::ir {
namespace {

boost::adjacency_list<> adjacency_list_of(const Successors& successors) {
    boost::adjacency_list<> graph(successors.size());
    for (size_t from = 0; from < successors.size(); ++from)
        for (const size_t to : successors[from])
            add_edge(from, to, graph);
    return graph;
}

} // namespace

std::vector<size_t> component_numbers(const Successors& graph) {
    std::vector<size_t> numbers(graph.size());
    // Tarjan's algorithm numbers the components in reverse topological order.
    boost::strong_components(adjacency_list_of(graph), numbers.data());
    return numbers;
}

std::vector<bool> reached_vertices(const Successors& graph, const std::vector<size_t>& starts) {
    std::vector<boost::default_color_type> colors(graph.size(), boost::white_color);
    boost::queue<size_t> queue;
    boost::breadth_first_visit(adjacency_list_of(graph), starts.begin(), starts.end(), queue,
                               boost::default_bfs_visitor(), colors.data());
    std::vector<bool> reached;
    reached.reserve(colors.size());
    for (const boost::default_color_type color : colors)
        reached.push_back(color != boost::white_color);
    return reached;
}

} // namespace gradus::ir
