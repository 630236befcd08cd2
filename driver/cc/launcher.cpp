#include "driver/cc/launcher.h"

#include "driver/diagnostic_printer.h"
#include "driver/failure.h"
#include "frontend/cc/cc.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::driver {

Arguments without_launcher(const Arguments& arguments) {
    if (arguments.empty() || arguments.front() != "--instead-of")
        return arguments;
    // It may be several words, as in `ccache gcc`.
    const auto options = std::find_if(arguments.begin() + 1, arguments.end(), [](const std::string& word) {
        return word.starts_with('-') || word.starts_with('@') || word.ends_with(".c");
    });
    if (options == arguments.begin() + 1)
        throw BadInput("--instead-of needs the name of a compiler");
    frontend::cc::Adapted adapted = frontend::cc::adapt_to_clang({options, arguments.end()});
    if (!adapted.unknown.empty())
        DiagnosticPrinter::for_standard_error().print(
            ir::Diagnostic{.severity = ir::Severity::Warning,
                           .id = "usage",
                           .message = fmt::format("left out, as a checked build cannot take it: {}",
                                                  fmt::join(adapted.unknown, " "))});
    return std::move(adapted.arguments);
}

} // namespace gradus::driver
