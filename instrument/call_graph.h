#pragma once

#include "instrument/ghosts.h"
#include "instrument/linking.h"
#include "ir/digraph.h"

namespace gradus::instrument {

/// Functions and precise loops, each with an edge to what it may run.
class CallGraph {
public:
    using Vertex = size_t;
    static constexpr Vertex unseen_code = 0; ///< It may call any function that can be called unseen.
    static constexpr Vertex test = 1;        ///< Of ownership.
    static constexpr Vertex other_file = 2;  ///< A function whose flag tells what it can reach.

    CallGraph(std::span<const Unit> units, const Linking& linking, const Lemmas& idle);

    [[nodiscard]] const std::vector<Vertex>& callees(Vertex vertex) const { return callees_[vertex]; }
    /// For each vertex, whether it leads to `target`.
    [[nodiscard]] std::vector<bool> leading_to(Vertex target) const {
        return ir::reached_vertices(callers_, {target});
    }

    std::map<const ir::Function*, Vertex> functions;
    std::map<const ir::Loop*, Vertex> loops;

private:
    Vertex add_vertex();
    void add_edge(Vertex from, Vertex to);
    void add_instruction(Vertex from, const ir::Instruction& instruction, const ir::Function& function,
                         const ir::Verdicts& verdicts);
    void add_body(const ir::Function& function, const ir::Verdicts& verdicts, const Lemmas& idle);

    ir::Successors callees_ = ir::Successors(other_file + 1);
    ir::Successors callers_ = callees_;
    std::set<const ir::Function*> defined_; ///< A program may bring its own `rand`.
};

} // namespace gradus::instrument
