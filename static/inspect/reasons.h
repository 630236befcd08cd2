#pragma once

#include "static/inspect/gaps.h"

namespace gradus::inspect {

/// What may go wrong, and why that is left to a check. The run must be at the moment of the miss.
/// `wanted` names what is not held, if that is the matter.
std::vector<ir::Note> reasons_for(const Run& run, const Miss& miss, std::span<const Gap> gaps,
                                  const std::string& wanted);

} // namespace gradus::inspect
