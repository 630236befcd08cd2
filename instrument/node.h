// What a conjunction names of one object, as a few stretches of bytes.
#pragma once

#include "ir/formula.h"

#include <span>

namespace gradus::instrument {

struct Node {
    ir::PlacePtr whole;                                   ///< It is no member of another place.
    std::vector<std::pair<uint64_t, uint64_t>> stretches; ///< From its start. Neighbours are joined.
    bool is_loan = false;
    bool is_block = false; ///< All its bytes are named, and the right to free just them.
    std::vector<const ir::Part*> parts;
};

/// The node that `first` names a part of, with what the `following` parts that count add to it. Unless it
/// `skips`, it ends at the first that adds nothing.
std::optional<Node> node_at(const ir::Part& first, std::span<const ir::Part> following, bool skips,
                            const std::function<bool(const ir::Part&)>& counts);

} // namespace gradus::instrument
