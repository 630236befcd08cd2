#include "static/control_flow.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/depth_first_search.hpp>
#include <boost/graph/reverse_graph.hpp>

#include <algorithm>
#include <unordered_map>

namespace gradus::verifier {
namespace {

using Edges = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS>;

/// The blocks that a search from `start` reaches without going on from `stop`, each after those that it
/// leads to first.
template <class Graph>
std::vector<ir::BlockId> postorder(const Graph& graph, size_t start, std::optional<size_t> stop = {}) {
    std::vector<ir::BlockId> finished;
    std::unordered_map<size_t, boost::default_color_type> colours;
    const auto record = boost::write_property(boost::typed_identity_property_map<size_t>(),
                                              std::back_inserter(finished), boost::on_finish_vertex());
    boost::depth_first_visit(graph, start, boost::make_dfs_visitor(record),
                             boost::make_assoc_property_map(colours),
                             [&](size_t block, const Graph&) { return block == stop; });
    return finished;
}

} // namespace

struct ControlFlow::Graph {
    Edges edges;
};

ControlFlow::ControlFlow(const ir::Body& body) : graph_(new Graph{Edges(body.blocks.size())}) {
    const size_t count = body.blocks.size();
    for (size_t block = 0; block < count; ++block) {
        // Backwards, so that the order follows the source.
        const std::vector<ir::BlockId> targets = successors(body.blocks[block].terminator);
        for (auto target = targets.rbegin(); target != targets.rend(); ++target)
            add_edge(block, *target, graph_->edges);
    }
    order_ = reachable_from(0);
    std::ranges::reverse(order_);
    rank_.assign(count, count);
    for (size_t rank = 0; rank < order_.size(); ++rank)
        rank_[order_[rank]] = rank;

    for (const ir::BlockId block : order_)
        for (const ir::BlockId target : successors(body.blocks[block].terminator))
            if (is_back_edge(block, target))
                find_cycle(block, target);
    for (auto& [head, cycle] : cycles_) {
        std::ranges::sort(cycle.blocks);
        cycle.blocks.erase(std::ranges::unique(cycle.blocks).begin(), cycle.blocks.end());
    }
    for (ir::BlockId block = 0; block < count; ++block)
        if (rank_[block] == count)
            order_.push_back(block);
}

ControlFlow::~ControlFlow() = default;

void ControlFlow::find_cycle(ir::BlockId tail, ir::BlockId head) {
    Cycle& cycle = cycles_[head];
    if (cycle.is_irreducible)
        return;
    for (const ir::BlockId block : postorder(boost::make_reverse_graph(graph_->edges), tail, head)) {
        cycle.is_irreducible |= block == 0;
        cycle.blocks.push_back(block);
    }
}

std::vector<ir::BlockId> ControlFlow::reachable_from(ir::BlockId block) const {
    return postorder(graph_->edges, block);
}

} // namespace gradus::verifier
