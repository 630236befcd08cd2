#pragma once

#include "static/cache/cache.h"

#include <map>
#include <mutex>

namespace gradus::verifier {

/// Keeps every record, for as long as it lives.
class MemoryCache : public Cache {
public:
    std::optional<std::string> find(std::string_view key) override {
        const std::scoped_lock lock(mutex_);
        const auto found = records_.find(key);
        return found != records_.end() ? std::optional(found->second) : std::nullopt;
    }

    void keep(std::string_view key, std::string_view record) override {
        const std::scoped_lock lock(mutex_);
        records_.emplace(key, record);
    }

private:
    std::mutex mutex_;
    std::map<std::string, std::string, std::less<>> records_;
};

} // namespace gradus::verifier
