// Keeps the editor's diagnostics in step with its text, and with the files on disk.
#pragma once

#include "driver/lsp/client.h"
#include "driver/lsp/jobs.h"

namespace gradus::driver::lsp {

class Checker {
public:
    Checker(Workspace& workspace, Client& client) : workspace_(workspace), client_(client) {}

    /// Drops the work on a document, and checks it before any other.
    void renew(const Document& document);
    /// Renews the documents that may include the file.
    void renew_dependants(const std::filesystem::path& identity);
    void renew_all();
    /// Now and then, renews the documents whose headers or flags have changed on disk. Gives the milliseconds
    /// until it is next due, or -1 for never.
    int follow_disk();
    /// Clears what was shown of a document that has been closed.
    void forget(const std::string& uri);

    void stop() { entries_.clear(); }

    /// Null until some have come for the present text.
    [[nodiscard]] const Findings* findings_of(const std::string& uri) const;

    void start_workers();
    void add_descriptors(std::vector<int>& descriptors) const;
    void collect();

private:
    struct Entry {
        uint64_t urgency = 0; ///< Above 0 while it waits for a worker.
        std::unique_ptr<Worker> worker;
        Dependencies dependencies;
        bool is_reading = false; ///< Its worker has not told its dependencies.
        Findings findings;
        bool is_current = false;
    };

    void renew_outdated();
    void accept(const std::string& uri, Entry& entry, Findings findings);
    void publish(const std::string& uri);

    Workspace& workspace_;
    Client& client_;
    std::map<std::string, Entry> entries_; ///< By URI.
    uint64_t renewals_ = 0;
    std::chrono::steady_clock::time_point next_look_;
};

} // namespace gradus::driver::lsp
