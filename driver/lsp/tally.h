#pragma once

#include "ir/program.h"

#include <fmt/format.h>

#include <span>

namespace gradus::driver::lsp {

/// These are settled by `gradus verify`, and no run checks them.
inline bool is_about_chance(const ir::Obligation& obligation) {
    return obligation.kind == ir::ObligationKind::Passert ||
           obligation.kind == ir::ObligationKind::Expectation;
}

inline bool may_have_check(const ir::Obligation& obligation) {
    return !is_about_chance(obligation) && obligation.kind != ir::ObligationKind::MayEnsure;
}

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
