#include "driver/cc/launcher.h"

#include "driver/diagnostic_printer.h"
#include "driver/failure.h"
#include "frontend/cc/cc.h"

#include <fmt/format.h>

namespace gradus::driver {

Arguments without_launcher(const Arguments& arguments) {
    if (arguments.empty() || arguments.front() != "--instead-of")
        return arguments;
    if (arguments.size() < 2)
        throw BadInput("--instead-of needs the name of a compiler");
    frontend::cc::Adapted adapted = frontend::cc::adapt_to_clang({arguments.begin() + 2, arguments.end()});
    if (!adapted.unknown.empty())
        DiagnosticPrinter::for_standard_error().print(
            ir::Diagnostic{.severity = ir::Severity::Warning,
                           .id = "usage",
                           .message = fmt::format("left out, as Clang does not know it: {}",
                                                  fmt::join(adapted.unknown, " "))});
    return std::move(adapted.arguments);
}

} // namespace gradus::driver
