#pragma once

#include "ir/program.h"

#include <map>

namespace gradus::verifier {

using Functions = std::set<const ir::Function*>;
/// From callers to callees, or the other way round.
using CallEdges = std::multimap<const ir::Function*, const ir::Function*>;

/// The starts, and all that `edges` lead to from them.
template <class Node>
std::set<Node> reached_from(std::vector<Node> starts, const std::multimap<Node, Node>& edges) {
    std::set<Node> reached;
    while (!starts.empty()) {
        const Node node = starts.back();
        starts.pop_back();
        if (reached.insert(node).second)
            for (auto [edge, end] = edges.equal_range(node); edge != end; ++edge)
                starts.push_back(edge->second);
    }
    return reached;
}

} // namespace gradus::verifier
