// Where a function's variables live. In a program that tracks ownership, those that are memory are on the
// side stack, with gaps between them. Otherwise they are plain C locals.
#pragma once

#include "instrument/temporaries.h"

namespace gradus::instrument {

class Locals {
public:
    /// Adds to `names` the variables that are reached through a pointer.
    Locals(const ir::Body& body, bool is_tracked, Names& names);

    /// After `longjmp`, only a `volatile` register is sure to hold its last value.
    [[nodiscard]] std::string declare(const ir::Type& type, const std::string& name) const;

    void write_begin(Code& out, const ir::Variable& variable) const;
    void write_end(Code& out, const ir::Variable& variable) const;
    void write_allocate(Code& out, const ir::StackAllocate& allocate, const Term& size) const;
    /// Around a call that may return twice.
    void write_mark(Code& out);
    void write_landing(Code& out, const ir::Call& call) const;

    [[nodiscard]] bool has_exit() const { return has_frame_ || calls_alloca_; }
    void write_exit(Code& out) const;
    /// Once the body is written.
    void write_declarations(Code& out, const Temporaries& temporaries) const;

private:
    [[nodiscard]] bool is_on_side_stack(const ir::Variable& variable) const;
    void write_frame(Code& out) const;
    void write_pop(Code& out, const std::string& top) const;

    const ir::Body& body_;
    bool is_tracked_;
    bool has_frame_ = false;
    bool calls_alloca_ = false;
    bool returns_twice_ = false;
    std::vector<const ir::Variable*> scoped_blocks_;
    unsigned landings_ = 0;
};

} // namespace gradus::instrument
