// Calls one function natively, with every check, each time in a fresh copy of the program.
#pragma once

#include "driver/cleanup.h"
#include "driver/test/ending.h"
#include "driver/test/harness.h"
#include "pbt/inputs/input.h"

namespace gradus::driver::test {

using pbt::inputs::Input;

/// The program has ended outside any call, as when a constructor fails.
struct CannotRun : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Coverage {
    size_t lines = 0; ///< Of the function's body, that have code.
    std::vector<unsigned> unreached;
};

class Runner {
public:
    /// `milliseconds` of processor time are for one call.
    Runner(const std::filesystem::path& executable, const Harness& harness, const ir::Function& function,
           unsigned milliseconds);
    Runner(const Runner&) = delete;
    ~Runner();

    Ending run(const Input& input);
    /// By all calls so far. It has no lines if the function is left unchecked.
    Coverage coverage();

private:
    void exchange(std::string_view request, void* answer, size_t size) const;

    const Harness& harness_;
    const ir::Function& function_;
    unsigned milliseconds_;
    TemporaryDirectory folder_;
    int socket_ = -1;
    std::optional<process::Child> server_;
};

} // namespace gradus::driver::test
