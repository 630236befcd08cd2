// A file that is built apart cannot tell whether a test of ownership can be reached through the files that it
// calls. Where that alone decides if a frame is needed, a flag says so, and the run time settles the flags of
// an executable or a library before it runs.
#pragma once

#include "instrument/code.h"

namespace gradus::instrument {

struct FrameFlag {
    enum class Home {
        Private,
        Offered,  ///< It goes with a direct entry that is defined here.
        Borrowed, ///< It goes with a fallback, and like that yields to the one that is offered.
    };
    std::string name;
    Home home = Home::Private;
    bool reaches_test = false;
    bool may_leak = false;
    std::vector<std::string> callees; ///< If one of these flags reaches a test, so does this one.
};

void write_frame_flags(const std::vector<FrameFlag>& flags, Code& out);

} // namespace gradus::instrument
