#include "driver/lsp/worker.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <csignal>

namespace gradus::driver::lsp {
namespace {

constexpr unsigned worker_seconds = 600;

void write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty())
        bytes.remove_prefix(static_cast<size_t>(process::checked(
            TEMP_FAILURE_RETRY(write(descriptor, bytes.data(), bytes.size())), "cannot reach the server")));
}

} // namespace

Worker::Pipe::Pipe() {
    process::checked(pipe(ends.data()), "cannot make a pipe");
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
}

Worker::Pipe::~Pipe() {
    for (const int end : ends)
        close(end);
}

Worker::Worker(const std::function<void(const Send&)>& work)
    : child_([&] { work([&](const Json& message) { write_all(pipe_.ends[1], framed(message)); }); },
             {.seconds = worker_seconds}) {
    close(std::exchange(pipe_.ends[1], -1));
}

std::vector<Json> Worker::receive() {
    if (!ending && !reader_.fill_from(descriptor()))
        ending = child_.wait().signal == SIGXCPU
                     ? fmt::format("Gradus gave up on this text after {} s", worker_seconds)
                     : "a fault in Gradus ended its work on this text; `gradus verify` may say more";
    std::vector<Json> messages;
    while (std::optional<Json> message = reader_.next())
        messages.push_back(std::move(*message));
    return messages;
}

} // namespace gradus::driver::lsp
