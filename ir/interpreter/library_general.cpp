// <stdlib.h>, <ctype.h> and <math.h>.
#include "ir/interpreter/library.h"

#include <cctype>
#include <climits>
#include <cmath>

namespace gradus::interpreter {
namespace {

using Call = const LibraryCall&;

template <double (*Function)(double)>
Value real_function(Call call) {
    return static_cast<long double>(Function(static_cast<double>(call.float_at(0))));
}

template <double (*Function)(double, double)>
Value real_operator(Call call) {
    return static_cast<long double>(
        Function(static_cast<double>(call.float_at(0)), static_cast<double>(call.float_at(1))));
}

template <int (*Function)(int)>
Value character_function(Call call) {
    if (call.int_at(0) < SCHAR_MIN || call.int_at(0) > UCHAR_MAX)
        call.machine.monitor.unsupported("a test of a number that is no character");
    return Integer(Function(call.int_at(0)));
}

Value magnitude(Call call) {
    Integer result = abs(integer(call.argument(0)));
    if (result > call.arguments.types[0]->max())
        call.machine.monitor.note_unrepeatable();
    return result;
}

/// The alignment shows only in the value of an address, which makes a run unrepeatable anyway.
Value allocate_aligned(Call call) {
    if (call.word_at(1) >= ir::address_limit)
        return Integer(0);
    return Integer(call.machine.allocate(Object::Kind::Heap, call.word_at(1)).start);
}

} // namespace

Value abort_program(const LibraryCall& call) {
    call.machine.monitor.stop(Run::Ending::Aborted, "it called 'abort', or an 'assert' failed");
}

const LibraryFunctions& general_functions() {
    static const LibraryFunctions functions = {
        {"abort", abort_program},
        {"__assert_fail", abort_program},
        {"exit", [](Call call) -> Value { call.machine.monitor.exit(call.int_at(0)); }},
        {"aligned_alloc", allocate_aligned},
        {"abs", magnitude},
        {"labs", magnitude},
        {"llabs", magnitude},
        {"rand", [](Call call) -> Value { return Integer(call.library.next_random()); }},
        {"srand",
         [](Call call) {
             call.library.seed_random(call.int_at(0));
             return Value();
         }},
        {"__errno_location", [](Call call) -> Value { return Integer(call.machine.error_number->start); }},
        {"__ctype_b_loc", [](Call call) -> Value { return Integer(call.library.character_classes()); }},
        {"isalnum", character_function<::isalnum>},
        {"isalpha", character_function<::isalpha>},
        {"isblank", character_function<::isblank>},
        {"iscntrl", character_function<::iscntrl>},
        {"isgraph", character_function<::isgraph>},
        {"isdigit", character_function<::isdigit>},
        {"islower", character_function<::islower>},
        {"isprint", character_function<::isprint>},
        {"ispunct", character_function<::ispunct>},
        {"isspace", character_function<::isspace>},
        {"isupper", character_function<::isupper>},
        {"isxdigit", character_function<::isxdigit>},
        {"tolower", character_function<::tolower>},
        {"toupper", character_function<::toupper>},
        // Each of these has one right answer, so a compiler that folds a call gets the same.
        {"sqrt", real_function<::sqrt>},
        {"fabs", real_function<::fabs>},
        {"floor", real_function<::floor>},
        {"ceil", real_function<::ceil>},
        {"round", real_function<::round>},
        {"trunc", real_function<::trunc>},
        {"fmod", real_operator<::fmod>},
        {"copysign", real_operator<::copysign>},
    };
    return functions;
}

} // namespace gradus::interpreter
