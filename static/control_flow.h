#pragma once

#include "ir/program.h"

#include <map>
#include <memory>

namespace gradus::verifier {

/// The shape of a body's graph.
class ControlFlow {
public:
    struct Cycle {
        /// The blocks on some way from the head back to it.
        std::vector<ir::BlockId> blocks;
        /// It can be entered without passing its head, so no state at the head covers the others.
        bool is_irreducible = false;
    };

    explicit ControlFlow(const ir::Body& body);
    ~ControlFlow();

    /// Every block, each after those that jump to it except by a back edge. Unreachable ones come last.
    [[nodiscard]] const std::vector<ir::BlockId>& order() const { return order_; }
    [[nodiscard]] bool is_back_edge(ir::BlockId from, ir::BlockId to) const {
        return rank_[to] <= rank_[from];
    }
    /// By the block that back edges lead to.
    [[nodiscard]] const std::map<ir::BlockId, Cycle>& cycles() const { return cycles_; }
    /// With the block itself.
    [[nodiscard]] std::vector<ir::BlockId> reachable_from(ir::BlockId block) const;

private:
    struct Graph;
    void find_cycle(ir::BlockId tail, ir::BlockId head);

    std::unique_ptr<Graph> graph_;
    std::vector<ir::BlockId> order_;
    std::vector<size_t> rank_; ///< Each block's place in the order.
    std::map<ir::BlockId, Cycle> cycles_;
};

} // namespace gradus::verifier
