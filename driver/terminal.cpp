#include "driver/terminal.h"

#include "driver/environment.h"

#include <unistd.h>

#include <iostream>

namespace gradus::driver {
namespace {

bool is_capable_terminal(int descriptor) {
    return isatty(descriptor) != 0 && environment_variable("TERM") != "dumb";
}

} // namespace

bool wants_colour(int descriptor) {
    return is_capable_terminal(descriptor) && environment_variable("NO_COLOR").empty();
}

void show_status(const std::string& status) {
    if (is_capable_terminal(STDERR_FILENO))
        std::cerr << "\r" + status + "\033[K";
}

} // namespace gradus::driver
