// The `?`s that a run has passed, written or not, and which of them stand between the entry and a failure.
#pragma once

#include "static/inspect/moment.h"

namespace gradus::inspect {

struct Gap {
    ir::Note note;
    ir::BlockId block;
    size_t time;
    verifier::Heap before, after;
};

// Each gives nothing if it is precise.
std::optional<ir::Note> gap_on_entry(const ir::Function& function);
std::optional<ir::Note> gap_in(const ir::Body& body, ir::BlockId block, const ir::Instruction& instruction);
std::optional<ir::Note> gap_at_head(const ir::Body& body, ir::BlockId head);

/// Notes on the few gaps that matter most. The run must be at the moment of the miss.
std::vector<ir::Note> blame_gaps(const Run& run, std::span<const Gap> gaps, const Miss& miss);

} // namespace gradus::inspect
