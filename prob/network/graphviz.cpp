#include "prob/network/network.h"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/graphviz.hpp>
#include <fmt/format.h>

#include <sstream>

namespace gradus::prob {
namespace {

std::string label_of(const Node& node) {
#define GRADUS_NAME(name, arity) #name,
    static constexpr std::array names = {GRADUS_OPERATIONS(GRADUS_NAME) "", "", "undefined", "", "quantile"};
#undef GRADUS_NAME
    if (node.op == Op::Constant)
        return fmt::format("{}", as_number(node.detail, node.kind));
    if (node.op == Op::Draw)
        return fmt::format("{}{}", to_string(node.law()),
                           !node.is_continuous_draw()           ? ""
                           : node.law() == ir::Law::Exponential ? "(1)"
                                                                : "(0, 1)");
    return node.op == Op::Math ? node.function().name : names.at(static_cast<size_t>(node.op));
}

} // namespace

std::string to_graphviz(const Network& network, const std::string& title) {
    static constexpr std::array questions = {"reached", "holds", "cut short", "strays"};
    std::vector<std::pair<NodeId, NodeId>> edges;
    std::vector<unsigned> positions;
    for (NodeId id = 0; id < network.nodes.size(); ++id) {
        for (unsigned i = 0; i < network.nodes[id].arity; ++i) {
            edges.emplace_back(network.nodes[id].operands[i], id);
            positions.push_back(i + 1);
        }
    }
    const boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, unsigned> graph(
        boost::edges_are_unsorted_multi_pass, edges.begin(), edges.end(), positions.begin(),
        network.nodes.size());

    const auto write_node = [&](std::ostream& out, size_t id) {
        const Node& node = network.nodes[id];
        std::string label = label_of(node);
        for (size_t root = 0; root < root_count; ++root)
            if (network.roots[root] == id)
                label += fmt::format("\\n[{}]", questions[root]);
        out << fmt::format("[label=\"{}\", shape={}]", label, node.is_random() ? "ellipse" : "box");
    };
    const auto write_edge = [&](std::ostream& out, auto edge) { out << "[label=" << graph[edge] << "]"; };
    const auto write_title = [&](std::ostream& out) {
        std::string text = title;
        boost::replace_all(text, "\\", "\\\\");
        out << "label=" << boost::escape_dot_string(text) << ";\n";
    };
    std::ostringstream text;
    boost::write_graphviz(text, graph, write_node, write_edge, write_title);
    return text.str();
}

} // namespace gradus::prob
