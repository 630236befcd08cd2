#pragma once

#include <string>
#include <vector>

namespace gradus::driver {

/// How the language server shows a line that has a run-time check.
enum class Marks { All, Diagnostics, Inlay, None };

inline std::vector<std::pair<std::string, Marks>> mark_names() {
    return {{"all", Marks::All},
            {"diagnostics", Marks::Diagnostics},
            {"inlay", Marks::Inlay},
            {"none", Marks::None}};
}

} // namespace gradus::driver
