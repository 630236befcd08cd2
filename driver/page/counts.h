// Gives the counts of profiles to the checks that they are about.
#pragma once

#include "driver/inputs.h"
#include "driver/page/inventory.h"
#include "instrument/profile.h"

namespace gradus::driver::page {

using Profile = std::vector<instrument::CountedUnit>;

/// Throws BadInput.
Profile read_profiles(const Arguments& paths);

/// Counts go only to the very text that they were made from, wherever its file now is. It adds the checks
/// that are no obligations, and gives warnings of what is left out.
ir::Diagnostics add_counts(const Profile& profile, Inventory& inventory);

} // namespace gradus::driver::page
