#pragma once

#include <utility>
#include <variant>

namespace gradus {

template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

/// Calls the case that fits the alternative that `variant` holds.
template <class Variant, class... Cases>
decltype(auto) match(Variant&& variant, Cases... cases) {
    return std::visit(Overloaded<Cases...>{std::move(cases)...}, std::forward<Variant>(variant));
}

} // namespace gradus
