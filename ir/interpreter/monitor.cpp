#include "ir/interpreter/monitor.h"

namespace gradus::interpreter {

void Monitor::exit(int status) {
    record.exit_status = status & 0xff;
    stop(Run::Ending::Exited, "");
}

void Monitor::stop(Run::Ending ending, std::string reason) {
    record.ending = ending;
    record.reason = std::move(reason);
    throw Stop();
}

void Monitor::exhausted(const char* resource) {
    stop(Run::Ending::OutOfResources, std::string("it reached the limit of ") + resource);
}

void Monitor::reserve(uint64_t bytes) {
    if (bytes > limits.bytes - bytes_)
        exhausted("memory");
    bytes_ += bytes;
    step_over(bytes);
}

void Monitor::print(std::string_view text) {
    if (text.size() > limits.output - record.output.size())
        exhausted("output");
    record.output += text;
}

Monitor::Level::Level(Monitor& monitor) : monitor_(monitor) {
    if (monitor.is_deepest())
        monitor.exhausted("nested calls");
    ++monitor.depth_;
}

} // namespace gradus::interpreter
