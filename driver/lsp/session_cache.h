// The verifier's recent records, in memory that a process shares with the copies that it forks. It makes
// edits cheap even with no cache on disk. A copy may be killed at any point, so there is no lock: a record
// that is half written, or written over, fails its checksum.
#pragma once

#include "static/cache/cache.h"

#include <memory>

namespace gradus::driver::lsp {

class SessionCache : public verifier::Cache {
public:
    /// `behind` is asked for what this lacks, and keeps all that this does. It may be null.
    explicit SessionCache(std::unique_ptr<verifier::Cache> behind);
    SessionCache(const SessionCache&) = delete;
    SessionCache& operator=(const SessionCache&) = delete;
    ~SessionCache() override;

    std::optional<std::string> find(std::string_view key) override;
    void keep(std::string_view key, std::string_view record) override;

private:
    struct Shared;

    void remember(std::string_view key, std::string_view record);

    std::unique_ptr<verifier::Cache> behind_;
    Shared* shared_;
};

} // namespace gradus::driver::lsp
