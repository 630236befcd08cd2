// A reproducer, built and run as `gradus run --mode dynamic` would, but in a scratch folder.
#pragma once

#include "driver/test/workbench.h"

namespace gradus::driver::test {

class Rerun {
public:
    /// The first of `arguments` names the reproducer, whose `text` is not yet in a file. Throws BadInput if
    /// it does not build.
    Rerun(const std::string& text, const Arguments& arguments, const TestOptions& options);

    /// `environment` has items of the form NAME=VALUE. `milliseconds` are what the call had under test.
    [[nodiscard]] bool ends_like(const Ending& expected, const Arguments& environment,
                                 unsigned milliseconds) const;

private:
    TemporaryDirectory scratch_;
    std::filesystem::path executable_ = scratch_.path() / "program";
};

} // namespace gradus::driver::test
