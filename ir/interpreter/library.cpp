#include "ir/interpreter/library.h"

#include <algorithm>
#include <cctype>
#include <climits>

namespace gradus::interpreter {
namespace {

void encode_integer(uint64_t value, std::span<Byte> bytes) {
    for (size_t i = 0; i < bytes.size(); ++i)
        bytes[i] = known_byte(value >> (8 * i));
}

LibraryFunctions all_c_functions() {
    LibraryFunctions functions = general_functions();
    for (const LibraryFunctions* more :
         {&input_functions(), &output_functions(), &random_functions(), &string_functions()})
        functions.insert(more->begin(), more->end());
    return functions;
}

} // namespace

Library::Library(Machine& machine) : machine_(machine) {
    initstate_r(1, reinterpret_cast<char*>(random_state_.data()), sizeof random_state_, &random_);
}

Value Library::call(const ir::Function& function, const Arguments& arguments) {
    try {
        return call_checked(function, arguments);
    } catch (const StrayAccess& stray) {
        machine_.monitor.unsupported(std::string("an unchecked call of the library: ") + stray.reason);
    }
}

Value Library::call_checked(const ir::Function& function, const Arguments& arguments) {
    static const LibraryFunctions c_functions = all_c_functions();
    constexpr std::string_view builtin = "__builtin_";
    const LibraryFunctions& functions =
        machine_.module.dialect == ir::Dialect::C0 ? c0_functions() : c_functions;
    const std::string_view name = function.source_name;
    const auto found = functions.find(name.substr(name.starts_with(builtin) ? builtin.size() : 0));
    if (found == functions.end())
        machine_.monitor.unsupported("the function '" + function.source_name + "'");

    Value result = found->second({*this, machine_, arguments});
    const ir::Type& type = *function.result;
    if (std::holds_alternative<Integer>(result) && (type.is_integral() || type.is_pointer()))
        return wrap(integer(result), type);
    if (std::holds_alternative<long double>(result) && type.kind == ir::Type::Kind::Float)
        return result;
    return {};
}

void Library::set_error_number(int number) {
    encode_integer(number, machine_.memory.change_bytes(whole(*machine_.error_number)));
}

void Library::seed_random(unsigned seed) {
    srandom_r(seed, &random_);
}

int Library::next_random() {
    int32_t result = 0;
    random_r(&random_, &result);
    return result;
}

uint64_t Library::character_classes() {
    if (character_classes_ == 0) {
        const unsigned short* classes = *__ctype_b_loc();
        const std::string_view table(reinterpret_cast<const char*>(classes + SCHAR_MIN),
                                     reinterpret_cast<const char*>(classes + UCHAR_MAX + 1));
        const uint64_t middle =
            machine_.allocate_copy(Object::Kind::Ambient, table).start - SCHAR_MIN * sizeof *classes;
        Object& pointer = machine_.allocate(Object::Kind::Ambient, 8);
        encode_address(middle, pointer.now.bytes);
        character_classes_ = pointer.start;
    }
    return character_classes_;
}

const Value& LibraryCall::argument(size_t index) const {
    if (index >= arguments.values.size())
        machine.monitor.unsupported("a call of the library with too few arguments");
    return arguments.values[index];
}

uint64_t LibraryCall::word_at(size_t index) const {
    if (!std::holds_alternative<Integer>(argument(index)))
        machine.monitor.unsupported("a call of the library that lacks an integer or a pointer");
    return word(argument(index));
}

long double LibraryCall::float_at(size_t index) const {
    if (!std::holds_alternative<long double>(argument(index)))
        machine.monitor.unsupported("a call of the library that lacks a float");
    return std::get<long double>(argument(index));
}

Bytes LibraryCall::read(uint64_t address, uint64_t size) const {
    if (size == 0)
        return {};
    const std::optional<Span> span = machine.memory.span(address, size);
    if (!span || !machine.ownership.may_read(*span))
        throw StrayAccess{"it reads memory that is not held"};
    const std::span<const Byte> bytes = machine.memory.bytes(*span);
    return {bytes.begin(), bytes.end()};
}

std::string LibraryCall::read_characters(uint64_t address, uint64_t size) const {
    std::string text;
    for (const Byte& byte : read(address, size))
        text += character(byte, machine.monitor);
    return text;
}

std::string LibraryCall::string_at(size_t index, uint64_t limit) const {
    std::string text;
    while (text.size() < limit) {
        machine.monitor.step();
        const char next = character(read(word_at(index) + text.size(), 1).front(), machine.monitor);
        if (next == 0)
            break;
        text += next;
    }
    return text;
}

std::span<Byte> LibraryCall::writable(uint64_t address, uint64_t size) const {
    if (size == 0)
        return {};
    const std::optional<Span> span = machine.memory.span(address, size);
    if (!span || !machine.ownership.may_write(*span))
        throw StrayAccess{"it writes memory that is not owned"};
    return machine.memory.change_bytes(*span);
}

void LibraryCall::write_integer(uint64_t address, uint64_t size, uint64_t value) const {
    encode_integer(value, writable(address, size));
}

void LibraryCall::write_string(uint64_t address, std::string_view text) const {
    *std::ranges::transform(text, writable(address, text.size() + 1).begin(), known_byte).out = known_byte(0);
}

} // namespace gradus::interpreter
