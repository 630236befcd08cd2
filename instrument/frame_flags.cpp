#include "instrument/frame_flags.h"

#include "instrument/c_text.h"

namespace gradus::instrument {

void write_frame_flags(const std::vector<FrameFlag>& flags, Code& out) {
    using enum FrameFlag::Home;
    std::vector<std::string> calls;
    for (const FrameFlag& flag : flags) {
        out.line("{}_FLAG {} = {} | {};",
                 flag.home == Private   ? "GRADUS_PRIVATE"
                 : flag.home == Offered ? "GRADUS_OFFERED"
                                        : "GRADUS_BORROWED",
                 flag.name, flag.reaches_test ? "GRADUS_REACHES_TEST" : "0",
                 flag.may_leak ? "GRADUS_MAY_LEAK" : "0");
        for (const std::string& callee : flag.callees)
            calls.push_back(fmt::format("{{&{}, &{}}}", flag.name, callee));
    }
    if (!calls.empty())
        out.line("GRADUS_FLAGGED_CALLS({})", join(calls));
}

} // namespace gradus::instrument
