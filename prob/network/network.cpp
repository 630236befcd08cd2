#include "prob/network/network.h"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/depth_first_search.hpp>

namespace gradus::prob {
namespace {

using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                 boost::no_property, NodeId, NodeId>;
using Edges = std::vector<std::pair<NodeId, NodeId>>;

/// From each node to its operands, the deepest first.
Graph graph_of_inputs(std::span<const Node> nodes) {
    std::vector<NodeId> depths(nodes.size());
    Edges edges;
    for (NodeId id = 0; id < nodes.size(); ++id) {
        for (const NodeId input : nodes[id].inputs()) {
            depths[id] = std::max(depths[id], depths[input] + 1);
            edges.emplace_back(id, input);
        }
        std::ranges::sort(std::span(edges).last(nodes[id].arity), {},
                          [&](const auto& edge) { return std::pair(~depths[edge.second], edge.second); });
    }
    return {boost::edges_are_sorted, edges.begin(), edges.end(), static_cast<NodeId>(nodes.size())};
}

/// From each of these nodes to those that read it. Constants are left out.
Graph graph_of_readers(std::span<const Node> nodes, const auto& ids) {
    Edges edges;
    for (const NodeId id : ids)
        for (const NodeId input : nodes[id].inputs())
            if (nodes[input].op != Op::Constant)
                edges.emplace_back(input, id);
    return {boost::edges_are_unsorted_multi_pass, edges.begin(), edges.end(),
            static_cast<NodeId>(nodes.size())};
}

/// Each after its operands.
std::vector<NodeId> ancestors(std::span<const Node> nodes, std::span<const NodeId> roots) {
    const Graph graph = graph_of_inputs(nodes);
    std::vector<NodeId> found;
    std::vector<boost::default_color_type> colours(nodes.size());
    const auto record = boost::write_property(boost::typed_identity_property_map<NodeId>(),
                                              std::back_inserter(found), boost::on_finish_vertex());
    for (const NodeId root : roots)
        if (colours[root] == boost::white_color)
            boost::depth_first_visit(graph, root, boost::make_dfs_visitor(record), colours.data());
    return found;
}

class Slicer {
public:
    Slicer(std::span<const Node> nodes, const std::array<NodeId, root_count>& roots)
        : nodes_(nodes), needed_(ancestors(nodes, roots)), readers_(graph_of_readers(nodes, needed_)),
          positions_(nodes.size(), unplaced), placed_inputs_(nodes.size()) {
        for (const NodeId id : needed_)
            if (positions_[id] == unplaced && nodes[id].op != Op::Constant)
                place_with_readers(id);
        std::ranges::transform(roots, result.roots.begin(), [&](NodeId root) { return place(root); });
    }

    Network result;

private:
    static constexpr NodeId unplaced = UINT32_MAX;

    NodeId place(NodeId id) {
        if (positions_[id] == unplaced) {
            Node node = nodes_[id];
            for (unsigned i = 0; i < node.arity; ++i)
                node.operands[i] = place(node.operands[i]);
            positions_[id] = result.nodes.size();
            result.nodes.push_back(node);
        }
        return positions_[id];
    }

    void place_with_readers(NodeId first) {
        const auto varies = [&](NodeId id) { return nodes_[id].op != Op::Constant; };
        for (ready_ = {first}; !ready_.empty();) {
            const NodeId id = ready_.back();
            ready_.pop_back();
            place(id);
            for (const NodeId reader : boost::make_iterator_range(adjacent_vertices(id, readers_)))
                if (++placed_inputs_[reader] == std::ranges::count_if(nodes_[reader].inputs(), varies) &&
                    !nodes_[reader].is_random())
                    ready_.push_back(reader);
        }
    }

    std::span<const Node> nodes_;
    std::vector<NodeId> needed_;
    Graph readers_;
    std::vector<NodeId> positions_, ready_;
    std::vector<uint8_t> placed_inputs_;
};

} // namespace

Network slice(std::span<const Node> nodes, const std::array<NodeId, root_count>& roots) {
    const NodeId last = std::ranges::max(roots);
    return std::move(Slicer(nodes.first(last + 1), roots).result);
}

std::vector<NodeId> last_uses(const Network& network) {
    std::vector<NodeId> uses(network.nodes.size());
    for (NodeId id = 0; id < uses.size(); ++id)
        for (const NodeId input : network.nodes[id].inputs())
            uses[input] = id;
    for (const NodeId root : network.roots)
        uses[root] = uses.size();
    return uses;
}

} // namespace gradus::prob
