// C0's library, written in C. It is trusted, and each function has the contract true/true.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gradus::frontend::c0 {

/// Put before the name of each function, and of anything that C reserves, to keep it apart from C's own.
inline constexpr std::string_view name_prefix = "c0_";

/// What `alloc(T)` calls.
inline constexpr std::string_view allocator = "__alloc";

struct LibraryFunction {
    std::string_view library; ///< As in `#use <conio>`. Empty for what the language itself needs.
    std::string_view result, name, parameters, body;

    [[nodiscard]] std::string prototype() const;
    /// A static function whose name has the prefix.
    [[nodiscard]] std::string definition() const;
};

std::span<const LibraryFunction> library_functions();

/// C's `main`, which calls C0's and drops its value.
inline constexpr std::string_view entry_point = "int main(void) {\n    c0_main();\n    return 0;\n}\n";

} // namespace gradus::frontend::c0
