// Directed graphs. Boost.Graph does the work, in one source file because it is slow to compile.
#pragma once

#include <map>
#include <set>
#include <vector>

namespace gradus::ir {

/// For each vertex, where its edges lead.
using Successors = std::vector<std::vector<size_t>>;

/// The number of each vertex's strongly connected component. No edge leads to a greater one.
std::vector<size_t> component_numbers(const Successors& graph);

/// For each vertex, whether it is one of the `starts` or is reached from one.
std::vector<bool> reached_vertices(const Successors& graph, const std::vector<size_t>& starts);

/// The same over any nodes. Results depend on the order in which nodes are first met, not on their values.
template <class Node>
class Digraph {
public:
    size_t add(const Node& node) {
        const auto [entry, is_new] = vertices_.try_emplace(node, successors_.size());
        if (is_new)
            successors_.emplace_back();
        return entry->second;
    }

    void add_edge(const Node& from, const Node& to) {
        const size_t source = add(from);
        const size_t target = add(to);
        successors_[source].push_back(target);
    }

    [[nodiscard]] std::map<Node, size_t> components() const {
        const std::vector<size_t> numbers = component_numbers(successors_);
        std::map<Node, size_t> of_node = vertices_;
        for (auto& [node, number] : of_node)
            number = numbers[number];
        return of_node;
    }

    /// It includes the `starts`, which are added if they are new.
    std::set<Node> reached_from(const std::vector<Node>& starts) {
        std::vector<size_t> vertices;
        vertices.reserve(starts.size());
        for (const Node& start : starts)
            vertices.push_back(add(start));
        const std::vector<bool> is_reached = reached_vertices(successors_, vertices);
        std::set<Node> reached;
        for (const auto& [node, vertex] : vertices_)
            if (is_reached[vertex])
                reached.insert(node);
        return reached;
    }

private:
    std::map<Node, size_t> vertices_;
    Successors successors_;
};

} // namespace gradus::ir
