#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace gradus::driver {

struct FuzzOptions {
    uint64_t seed = 1;
    std::optional<double> seconds;
    std::optional<uint64_t> cases;
    std::string shard = "1/1";
    double native_percent = 10;
    size_t max_findings = 5;
    std::string findings = "findings";
    std::optional<std::string> junit;
    std::optional<std::string> replay;
};

} // namespace gradus::driver
