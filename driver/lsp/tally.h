#pragma once

#include "ir/program.h"

#include <fmt/format.h>

#include <span>

namespace gradus::driver::lsp {

/// Such as "2 ownership, 1 overflow".
inline std::string kinds_of(const ir::Module& module, std::span<const ir::ObligationId> obligations) {
    std::map<ir::ObligationKind, size_t> counts;
    for (const ir::ObligationId id : obligations)
        ++counts[module.obligations[id].kind];
    std::string text;
    for (const auto& [kind, count] : counts)
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, to_string(kind));
    return text;
}

} // namespace gradus::driver::lsp
