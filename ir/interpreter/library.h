// The common functions of the C library, and the C0 library. A call that C leaves undefined, and that no
// built-in contract has stopped, ends the run as Unsupported.
#pragma once

#include "ir/interpreter/machine.h"

#include <array>
#include <cstdlib>

namespace gradus::interpreter {

struct Arguments {
    std::vector<Value> values;
    std::vector<const ir::Type*> types;
};

/// Thrown when a function is about to touch what it may not.
struct StrayAccess {
    const char* reason;
};

class Library {
public:
    explicit Library(Machine& machine);

    Value call(const ir::Function& function, const Arguments& arguments);
    /// The same, but it lets a StrayAccess through.
    Value call_checked(const ir::Function& function, const Arguments& arguments);
    void set_error_number(int number);
    void seed_random(unsigned seed);
    int next_random();
    /// The number of the next draw of <gradus/random.h>.
    uint64_t next_draw() { return ++draws_; }
    /// A pointer to a pointer to the middle of the table behind `isdigit` and its like.
    uint64_t character_classes();

private:
    Machine& machine_;
    random_data random_{};
    std::array<int32_t, 32> random_state_{};
    uint64_t draws_ = 0;
    uint64_t character_classes_ = 0;
};

/// One call of a function of the library, as its implementation sees it.
struct LibraryCall {
    Library& library;
    Machine& machine;
    const Arguments& arguments;

    [[nodiscard]] const Value& argument(size_t index) const;
    /// An integer or a pointer.
    [[nodiscard]] uint64_t word_at(size_t index) const;
    [[nodiscard]] int int_at(size_t index) const { return static_cast<int>(word_at(index)); }
    [[nodiscard]] long double float_at(size_t index) const;

    [[nodiscard]] Bytes read(uint64_t address, uint64_t size) const;
    /// These bytes as characters.
    [[nodiscard]] std::string read_characters(uint64_t address, uint64_t size) const;
    /// The string that an argument points to, without its terminator. It reads at most `limit` bytes.
    [[nodiscard]] std::string string_at(size_t index, uint64_t limit = UINT64_MAX) const;
    [[nodiscard]] std::span<Byte> writable(uint64_t address, uint64_t size) const;
    /// Writes the characters and a terminator.
    void write_string(uint64_t address, std::string_view text) const;
    /// Writes the low `size` bytes of the value.
    void write_integer(uint64_t address, uint64_t size, uint64_t value) const;
};

/// Bytes of the integer that a length modifier of a format names.
inline uint64_t integer_size(std::string_view modifier) {
    return modifier.empty() ? 4 : modifier == "hh" ? 1 : modifier == "h" ? 2 : 8;
}

using LibraryFunctions = std::unordered_map<std::string_view, Value (*)(const LibraryCall&)>;

Value abort_program(const LibraryCall& call);

const LibraryFunctions& c0_functions();
const LibraryFunctions& general_functions();
const LibraryFunctions& input_functions();
const LibraryFunctions& output_functions();
const LibraryFunctions& random_functions();
const LibraryFunctions& string_functions();

} // namespace gradus::interpreter
