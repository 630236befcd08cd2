// Examines a finding again.
#pragma once

#include "pbt/campaign.h"

namespace gradus::pbt {

/// A finding of the same property, in a smaller program.
Finding minimise(const Host& host, Finding finding);

/// Examines the mutant of a finding once more.
Summary replay(const Host& host, const Discovery& saved);

} // namespace gradus::pbt
