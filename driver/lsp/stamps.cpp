#include "driver/lsp/stamps.h"

#include <fmt/core.h>
#include <sys/stat.h>

namespace gradus::driver::lsp {
namespace {

std::chrono::nanoseconds duration_of(const timespec& time) {
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// A folder's own date will not do, since editors and builds keep making other files in it.
size_t hash_of_names(const std::filesystem::path& folder) {
    size_t hash = 0;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error); entry != end(entry);
         entry.increment(error))
        if (entry->path().extension() == ".h" || entry->is_directory(error))
            hash += hash_value(entry->path());
    return hash;
}

} // namespace

std::chrono::nanoseconds file_time_now() {
    timespec now{};
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return duration_of(now);
}

std::string stamp_of(const std::filesystem::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0)
        return "missing";
    // Unlike the date of modification, this one cannot be set back.
    return S_ISDIR(status.st_mode)
               ? std::to_string(hash_of_names(path))
               : fmt::format("{} {} {}", status.st_ino, status.st_size, duration_of(status.st_ctim).count());
}

std::string stamp_at(const std::filesystem::path& path, std::chrono::nanoseconds time) {
    std::string stamp = stamp_of(path);
    struct stat status{};
    if (stat(path.c_str(), &status) != 0)
        return stamp;
    // A date in the future comes from the clock of another machine.
    const std::chrono::nanoseconds changed = duration_of(status.st_ctim);
    return time <= changed && changed <= std::chrono::system_clock::now().time_since_epoch() ? "" : stamp;
}

} // namespace gradus::driver::lsp
