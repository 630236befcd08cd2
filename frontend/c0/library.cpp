#include "frontend/c0/library.h"

#include <fmt/core.h>

#include <vector>

namespace gradus::frontend::c0 {

std::string LibraryFunction::prototype() const {
    return fmt::format("{} {}({});\n", result, name, parameters);
}

std::string LibraryFunction::definition() const {
    return fmt::format("__attribute__((unused)) static {} {}{}({}) {{\n    {}\n}}\n", result, name_prefix,
                       name, parameters, body);
}

std::span<const LibraryFunction> library_functions() {
    // The C library is reached through builtins and asm labels, since the program may use its names.
    static const std::vector<LibraryFunction> functions = {
        {"", "void *", allocator, "unsigned long size", R"(void *block = __builtin_calloc(1, size ? size : 1);
    if (!block)
        __builtin_abort();
    return block;)"},
        {"", "_Noreturn void", "__assert_failed", "const char *file, int line",
         R"(extern int __c0_fflush(void *) __asm__("fflush");
    extern int __c0_dprintf(int, const char *, ...) __asm__("dprintf");
    __c0_fflush(0);
    __c0_dprintf(2, "%s:%d: assert failed\n", file, line);
    __builtin_abort();)"},
        {"", "_Noreturn void", "__error", "const char *message",
         R"(extern _Noreturn void __c0_exit(int) __asm__("exit");
    extern int __c0_dprintf(int, const char *, ...) __asm__("dprintf");
    __c0_dprintf(2, "Error: %s\n", message ? message : "");
    __c0_exit(1);)"},

        {"conio", "void", "print", "const char *s", R"(__builtin_printf("%s", s ? s : "");)"},
        {"conio", "void", "println", "const char *s", R"(__builtin_printf("%s\n", s ? s : "");)"},
        {"conio", "void", "printint", "int i", R"(__builtin_printf("%d", i);)"},
        {"conio", "void", "printchar", "char c", R"(__builtin_printf("%c", c);)"},
        {"conio", "void", "printbool", "_Bool b", R"(__builtin_printf("%s", b ? "true" : "false");)"},
        {"conio", "void", "flush", "void", R"(extern int __c0_fflush(void *) __asm__("fflush");
    __c0_fflush(0);)"},

        {"stress", "int", "mod", "int r, int l", "return (int)__builtin_labs((long)r % l);"},
        {"stress", "int", "rand", "int p",
         "return (int)__builtin_labs((int)(1103515245u * (unsigned)p + 12345u) % 2147483648L);"},

        {"util", "int", "abs", "int x", "return (int)__builtin_labs(x);"},
        {"util", "int", "min", "int x, int y", "return x < y ? x : y;"},
        {"util", "int", "max", "int x, int y", "return x > y ? x : y;"},
        {"util", "int", "int_size", "void", "return 4;"},
        {"util", "int", "int_min", "void", "return -2147483647 - 1;"},
        {"util", "int", "int_max", "void", "return 2147483647;"},
    };
    return functions;
}

} // namespace gradus::frontend::c0
