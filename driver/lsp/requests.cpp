#include "driver/lsp/requests.h"

namespace gradus::driver::lsp {
namespace {

constexpr size_t request_worker_limit = 8;

} // namespace

void Requests::drop(const std::function<bool(const Request&)>& is_chosen, ErrorCode code,
                    const std::string& why) {
    for (const Request& request : waiting_)
        if (is_chosen(request))
            client_.refuse(request.id, code, why);
    waiting_.remove_if(is_chosen);
}

void Requests::start_workers() {
    size_t count = 0;
    waiting_.remove_if([&](Request& request) {
        try {
            if (request.work && ++count <= request_worker_limit && request.worker == nullptr)
                request.worker = std::make_unique<Worker>([&](const Send& send) { send(request.work()); });
            return false;
        } catch (const std::system_error& error) {
            client_.refuse(request.id, ErrorCode::RequestFailed, error.what());
            return true;
        }
    });
}

void Requests::add_descriptors(std::vector<int>& descriptors) const {
    for (const Request& request : waiting_)
        if (request.worker != nullptr)
            descriptors.push_back(request.worker->descriptor());
}

bool Requests::try_to_answer(Request& request) {
    std::optional<Json> result;
    if (!request.work) {
        result = request.finish(nullptr);
    } else if (request.worker != nullptr) {
        for (Json& message : request.worker->receive())
            result = request.finish(std::move(message));
        if (!result && request.worker->ending) {
            client_.refuse(request.id, ErrorCode::RequestFailed, *request.worker->ending);
            return true;
        }
    }
    if (result)
        client_.respond(request.id, std::move(*result));
    return result.has_value();
}

void Requests::collect() {
    waiting_.remove_if([&](Request& request) { return try_to_answer(request); });
}

} // namespace gradus::driver::lsp
