// A campaign's summary for people, and for CI servers.
#pragma once

#include "pbt/campaign.h"

namespace gradus::pbt {

/// One short line, without a line break.
std::string to_progress(const Summary& summary);
std::string to_text(const Summary& summary);
/// A test case for each property.
std::string to_junit(const Summary& summary);

/// For a shell.
std::string replay_command(const Discovery& discovery);

} // namespace gradus::pbt
