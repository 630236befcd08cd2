// The files that a document's findings rest on. They go by URI, since a path need not be Unicode.
#pragma once

#include "driver/lsp/protocol.h"

#include <chrono>
#include <map>
#include <set>

namespace gradus::driver::lsp {

class Reading;

struct Dependencies {
    /// The identities of the headers that were read, or sought in vain.
    std::set<std::string> headers;
    /// Of those, of the folders where another header may turn up, and of where the flags may come from.
    std::map<std::string, std::string> stamps;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Dependencies, headers, stamps)

/// `start` is the `file_time_now` from before anything was read.
Dependencies dependencies_of(const Reading& reading, std::chrono::nanoseconds start);

} // namespace gradus::driver::lsp
