// C0's library.
#include "ir/interpreter/library.h"

#include <algorithm>
#include <climits>

namespace gradus::interpreter {
namespace {

using Call = const LibraryCall&;

Value c0_print(Call call, std::string_view text) {
    call.machine.monitor.print(text);
    return {};
}

/// A C0 string that is null is empty.
std::string c0_string(Call call) {
    return call.word_at(0) == 0 ? "" : call.string_at(0);
}

} // namespace

const LibraryFunctions& c0_functions() {
    static const LibraryFunctions functions = {
        {"__assert_failed", abort_program},
        {"__error", [](Call call) -> Value { call.machine.monitor.exit(1); }},
        {"print", [](Call call) { return c0_print(call, c0_string(call)); }},
        {"println", [](Call call) { return c0_print(call, c0_string(call) + "\n"); }},
        {"printint", [](Call call) { return c0_print(call, std::to_string(call.int_at(0))); }},
        {"printchar",
         [](Call call) { return c0_print(call, std::string(1, static_cast<char>(call.int_at(0)))); }},
        {"printbool", [](Call call) { return c0_print(call, call.int_at(0) != 0 ? "true" : "false"); }},
        {"flush", [](Call) { return Value(); }},
        {"mod",
         [](Call call) -> Value {
             if (call.int_at(1) == 0)
                 call.machine.monitor.unsupported("'mod' by 0");
             return abs(Integer(call.int_at(0)) % call.int_at(1));
         }},
        {"rand",
         [](Call call) -> Value {
             return abs(Integer(static_cast<int>(1103515245 * call.word_at(0) + 12345)) % INT_MIN);
         }},
        {"abs", [](Call call) -> Value { return abs(Integer(call.int_at(0))); }},
        {"min", [](Call call) -> Value { return Integer(std::min(call.int_at(0), call.int_at(1))); }},
        {"max", [](Call call) -> Value { return Integer(std::max(call.int_at(0), call.int_at(1))); }},
        {"int_size", [](Call) -> Value { return Integer(sizeof(int)); }},
        {"int_min", [](Call) -> Value { return Integer(INT_MIN); }},
        {"int_max", [](Call) -> Value { return Integer(INT_MAX); }},
    };
    return functions;
}

} // namespace gradus::interpreter
