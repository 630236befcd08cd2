// Requests that have not been answered yet.
#pragma once

#include "driver/lsp/client.h"
#include "driver/lsp/worker.h"

#include <list>

namespace gradus::driver::lsp {

struct Request {
    Json id;
    std::string uri;
    /// If set, a worker calls it.
    std::function<Json()> work;
    /// Makes the result from that of the work. With no work, it is called until it gives one.
    std::function<std::optional<Json>(Json)> finish = [](Json result) { return result; };
    std::unique_ptr<Worker> worker;
};

class Requests {
public:
    explicit Requests(Client& client) : client_(client) {}

    void add(Request request) { waiting_.push_back(std::move(request)); }
    /// Ends the work on those that are chosen, and answers them with an error.
    void drop(const std::function<bool(const Request&)>& is_chosen, ErrorCode code, const std::string& why);
    [[nodiscard]] bool empty() const { return waiting_.empty(); }

    void start_workers();
    void add_descriptors(std::vector<int>& descriptors) const;
    void collect();

private:
    bool try_to_answer(Request& request);

    Client& client_;
    std::list<Request> waiting_;
};

} // namespace gradus::driver::lsp
