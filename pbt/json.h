// Saved findings, and the summary of a campaign, as JSON.
#pragma once

#include "pbt/campaign.h"

#include <variant>

namespace gradus::pbt {

/// All of a saved finding but its source text, which has a file of its own.
std::string to_record(const Discovery& discovery);

enum class BadRecord { Malformed, Newer };
std::variant<Discovery, BadRecord> from_record(const std::string& text);

std::string to_json(const Summary& summary);

} // namespace gradus::pbt
