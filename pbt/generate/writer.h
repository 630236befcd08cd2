// Writes one program from the top down. A function is written when a call needs it, to fit what the caller
// holds. To add a kind of statement, write one method and list it in `Writer::statement`.
#pragma once

#include "pbt/dice.h"
#include "pbt/generate/scope.h"

#include <fmt/core.h>

#include <functional>
#include <utility>

namespace gradus::pbt::generator {

/// The largest `k` of any input.
constexpr int last_run = 5;

class Writer {
public:
    Writer(Dice& dice, bool is_c0) : dice_(dice), is_c0_(is_c0) {}

    std::string program();

private:
    using Action = std::function<void()>;

    // program.cpp
    template <class... Values>
    void line(fmt::format_string<Values...> format, Values&&... values) {
        text_.append(4 * size_t{scope_.depth}, ' ');
        text_.append(fmt::format(format, std::forward<Values>(values)...)).append("\n");
    }
    std::string fresh(const char* stem) { return stem + std::to_string(++names_); }
    void main_function();
    [[nodiscard]] std::string prelude() const;
    void statements(int most);
    void statement();
    void excuse();
    std::string one_run();

    // expressions.cpp
    std::vector<Place> places();
    std::optional<Place> pick_place(bool is_written, bool is_memory = false);
    std::optional<size_t> pick_cell(Rights needed, Parts unpinned = 0);
    std::string integer_type();
    std::string constant();
    [[nodiscard]] const char* null() const { return is_c0_ ? "NULL" : "0"; }
    [[nodiscard]] std::vector<std::string> names() const;
    std::string name();
    std::string atom();
    std::string value(int depth = 2);
    std::string operand_for(std::string_view op, int depth);
    std::string comparison();
    std::string condition();

    // formulas.cpp
    Share pick_share(const std::string& cell, Rights available, bool may_borrow);
    std::string claim();
    bool assert_claim();
    bool assert_shares();
    bool fold();

    // data.cpp. As with every kind of statement, false means that it does not fit here.
    std::string declare(const std::string& type, const std::string& initial);
    bool compute();
    bool load();
    bool store();
    bool narrow();
    bool update();
    bool print();
    void look_at_memory();
    bool take_address();
    bool static_counter();
    bool leave_unset();
    bool copy_struct();
    bool call_library();

    // arrays.cpp
    bool fill_array();
    bool use_string();

    // cells.cpp
    size_t add_cell(const std::string& name, Parts parts);
    /// On the stack or static, so never freed or given away.
    void add_pinned_cell(const std::string& name);
    /// Memory that holds only integers.
    size_t add_integers(const std::string& name);
    void allocate(const std::string& name);
    void lose(size_t object, Parts parts);
    void maybe_use_lost(size_t cell);
    bool new_cell();
    bool local_cell();
    bool alias();
    bool free_cell();
    bool reallocate();
    bool dangle();
    bool push();
    bool pop();
    bool descend();
    bool walk();

    // control.cpp
    void nested(const Action& body, bool is_on_every_run = true);
    void recklessly(const Action& body);
    bool misbehave();
    bool branch();
    bool select();
    bool jump();
    bool skip();
    bool deny();
    bool loop();
    std::string invariant(const std::string& counter, std::vector<Object>& inside);

    // calls.cpp
    struct Contract;
    Contract contract_for(const std::array<Object, 3>& offered, bool is_aliased);
    void add_value_claims(Contract& contract);
    void write_function(const Action& definition);
    void write_definition(const Contract& contract);
    Signature function_for(const std::array<Object, 3>& offered, bool is_aliased);
    void recurse(const std::string& function);
    void write_call(const Signature& callee, const std::array<size_t, 3>& cells);
    bool call_new();
    bool call_again();
    bool call_maker();

    Dice& dice_;
    bool is_c0_;
    std::string functions_; ///< Those that are finished.
    std::vector<Signature> signatures_;
    std::string text_; ///< Of the function being written.
    Scope scope_;
    unsigned names_ = 0;
    int statements_left_ = 0;
    int functions_left_ = 0;
};

} // namespace gradus::pbt::generator
