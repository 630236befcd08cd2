// The part of the C library that is modelled.
#include "prob/extract/services.h"
#include "prob/extract/world.h"

#include <algorithm>
#include <cstring>

namespace gradus::prob::services {
namespace {

using Life = Memory::Life;

Word fixed(Value value) {
    if (!value.is_known())
        throw Unmodelled{"a size, an address or a string here is random"};
    return value.word;
}

std::string string_at(World& world, Value pointer) {
    std::string text;
    while (const Word byte =
               fixed(world.path.memory.load(fixed(pointer) + text.size(), Kind::U8, world.builder)))
        text += static_cast<char>(byte);
    return text;
}

template <bool IsZeroed>
Value allocate(World& world, const Site&, Arguments arguments) {
    uint64_t size = 0;
    if (__builtin_mul_overflow(fixed(arguments[0]), fixed(arguments[1]), &size))
        size = UINT64_MAX;
    return {world.allocate(size, Life::Heap, IsZeroed)};
}

Value release(World& world, const Site&, Arguments arguments) {
    if (fixed(arguments[0]) != 0)
        world.free(arguments[0].word);
    return undefined;
}

Value reallocate(World& world, const Site& site, Arguments arguments) {
    const Word old = fixed(arguments[0]);
    const uint64_t size = fixed(arguments[1]);
    const Word block = size == 0 && old != 0 ? 0 : world.allocate(size, Life::Heap, false);
    if (const Memory::Object* object = world.path.memory.object_near(old))
        world.path.memory.copy(block, old, std::min(size, object->size));
    release(world, site, arguments);
    return {block};
}

template <bool MayOverlap>
Value copy_bytes(World& world, const Site&, Arguments arguments) {
    const Word to = fixed(arguments[0]);
    const Word from = fixed(arguments[1]);
    const uint64_t size = fixed(arguments[2]);
    if (!MayOverlap && overlap(to, from, size))
        throw Unmodelled{"a copy here overlaps its source"};
    world.path.memory.copy(to, from, size);
    return arguments[0];
}

Value fill_bytes(World& world, const Site&, Arguments arguments) {
    world.path.memory.fill(fixed(arguments[0]), fixed(arguments[1]), fixed(arguments[2]));
    return arguments[0];
}

Value string_length(World& world, const Site&, Arguments arguments) {
    return {string_at(world, arguments[0]).size()};
}

Value compare_strings(World& world, const Site&, Arguments arguments) {
    return {static_cast<Word>(
        std::strcmp(string_at(world, arguments[0]).c_str(), string_at(world, arguments[1]).c_str()))};
}

/// `strtol` and its relatives, or with one argument `atoi` and its.
template <Kind Result>
Value parse_number(World& world, const Site&, Arguments arguments) {
    const std::string text = string_at(world, arguments[0]);
    const int base = arguments.size() > 2 ? static_cast<int>(fixed(arguments[2])) : 10;
    char* end = nullptr;
    const Word number = Result == Kind::F64   ? word_of(std::strtod(text.c_str(), &end))
                        : Result == Kind::U64 ? std::strtoul(text.c_str(), &end, base)
                                              : wrap(std::strtol(text.c_str(), &end, base), Result);
    if (arguments.size() > 1 && fixed(arguments[1]) != 0 && end != nullptr)
        world.path.memory.store(arguments[1].word, Kind::U64, {arguments[0].word + (end - text.c_str())});
    return {number};
}

template <Kind Operand>
Value magnitude(World& world, const Site&, Arguments arguments) {
    Builder& builder = world.builder;
    const Value x = arguments[0];
    return builder.select(Operand, builder.apply(Op::Less, Operand, x, no),
                          builder.apply(Op::Subtract, Operand, no, x), x);
}

} // namespace

Service of_library(std::string_view function) {
    static const std::map<std::string_view, Service> table = {
        {"malloc", allocate<false>},
        {"calloc", allocate<true>},
        {"realloc", reallocate},
        {"free", release},
        {"memcpy", copy_bytes<false>},
        {"memmove", copy_bytes<true>},
        {"memset", fill_bytes},
        {"strlen", string_length},
        {"strcmp", compare_strings},
        {"atoi", parse_number<Kind::I32>},
        {"atol", parse_number<Kind::I64>},
        {"atoll", parse_number<Kind::I64>},
        {"atof", parse_number<Kind::F64>},
        {"strtol", parse_number<Kind::I64>},
        {"strtoll", parse_number<Kind::I64>},
        {"strtoul", parse_number<Kind::U64>},
        {"strtoull", parse_number<Kind::U64>},
        {"strtod", parse_number<Kind::F64>},
        {"abs", magnitude<Kind::I32>},
        {"labs", magnitude<Kind::I64>},
        {"llabs", magnitude<Kind::I64>},
        {"exit", end_run},
        {"_Exit", end_run},
        {"abort", end_run},
        {"__assert_fail", end_run},
    };
    const auto found = table.find(function);
    return found != table.end() ? found->second : nullptr;
}

bool only_prints(std::string_view function) {
    static constexpr std::array printers = {"printf",  "fprintf", "puts",  "fputs",
                                            "putchar", "putc",    "fputc", "fflush"};
    return std::ranges::find(printers, function) != printers.end();
}

} // namespace gradus::prob::services
