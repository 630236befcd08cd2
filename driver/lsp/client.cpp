#include "driver/lsp/client.h"

#include "driver/lsp/frames.h"

#include <poll.h>
#include <unistd.h>

#include <climits>

namespace gradus::driver::lsp {

void Client::send(Json message) {
    message["jsonrpc"] = "2.0";
    output_ += framed(message);
}

void Client::respond(const Json& id, Json result) {
    send({{"id", id}, {"result", std::move(result)}});
}

void Client::refuse(const Json& id, ErrorCode code, const std::string& message) {
    send({{"id", id}, {"error", {{"code", code}, {"message", message}}}});
}

void Client::notify(const char* method, Json parameters) {
    send({{"method", method}, {"params", std::move(parameters)}});
}

void Client::request(const char* method, Json parameters) {
    Json message = {{"id", ++requests_}, {"method", method}};
    if (!parameters.is_null())
        message["params"] = std::move(parameters);
    send(std::move(message));
}

void Client::show(MessageType type, const std::string& message) {
    notify("window/showMessage", {{"type", type}, {"message", "gradus: " + message}});
}

bool Client::flush() {
    // A pipe that is ready has room for PIPE_BUF bytes.
    for (pollfd ready{STDOUT_FILENO, POLLOUT}; has_output() && poll(&ready, 1, 0) > 0;) {
        const ssize_t count =
            write(STDOUT_FILENO, &output_[written_], std::min<size_t>(output_.size() - written_, PIPE_BUF));
        if (count < 0)
            return errno == EINTR || errno == EAGAIN;
        written_ += static_cast<size_t>(count);
    }
    if (2 * written_ >= output_.size())
        output_.erase(0, std::exchange(written_, 0));
    return true;
}

} // namespace gradus::driver::lsp
