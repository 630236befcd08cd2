#include "driver/progress.h"

#include "driver/terminal.h"

#include <fmt/core.h>

namespace gradus::driver {

VerificationProgress::~VerificationProgress() {
    if (last_shown_)
        show_status("");
}

void VerificationProgress::advance(size_t& counter, size_t step) {
    constexpr std::chrono::milliseconds shortest_showing(100);
    const std::scoped_lock lock(mutex_);
    counter += step;
    const auto now = std::chrono::steady_clock::now();
    if (last_shown_ && now - *last_shown_ < shortest_showing)
        return;
    last_shown_ = now;
    const std::string files = files_ > 1 ? fmt::format("{} of {} files, ", finished_files_, files_) : "";
    show_status(fmt::format("verified {}{} of {} functions", files, finished_functions_, functions_));
}

} // namespace gradus::driver
