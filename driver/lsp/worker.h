// A copy of the server that does one piece of work. The server itself never reads C, so no input can crash
// it, stall it or make it grow, and work that is no longer wanted is simply killed.
#pragma once

#include "driver/lsp/frames.h"
#include "process/child.h"

#include <array>

namespace gradus::driver::lsp {

using Send = std::function<void(const Json&)>;

class Worker {
public:
    explicit Worker(const std::function<void(const Send&)>& work);

    [[nodiscard]] int descriptor() const { return pipe_.ends[0]; }

    /// The messages that have come. It does not wait.
    std::vector<Json> receive();

    /// Once all has been received: how it ended, in words for a user who is still owed a result.
    std::optional<std::string> ending;

private:
    struct Pipe {
        Pipe();
        Pipe(const Pipe&) = delete;
        Pipe& operator=(const Pipe&) = delete;
        ~Pipe();

        std::array<int, 2> ends{};
    };

    Pipe pipe_;
    process::Child child_;
    FrameReader reader_;
};

} // namespace gradus::driver::lsp
