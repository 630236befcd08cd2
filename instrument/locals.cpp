#include "instrument/locals.h"

#include "instrument/cleared.h"

#include <algorithm>
#include <set>

namespace gradus::instrument {
namespace {

constexpr uint64_t least_gap = 16;
constexpr uint64_t widest_gap = 512;

uint64_t round_up(uint64_t value, uint64_t unit) {
    return (value + unit - 1) / unit * unit;
}

/// Room for one more element.
uint64_t gap_after(const ir::Type& type) {
    const uint64_t element = type.kind == ir::Type::Kind::Array ? type.element->size : type.size;
    return least_gap + std::min(element, widest_gap);
}

/// Whether some way leads from the start of its lifetime to the call, and not past the end.
bool may_be_alive_at(const ir::Call& call, const ir::Variable* variable, const ir::Body& body) {
    std::set<std::pair<ir::BlockId, bool>> seen;
    std::vector<std::pair<ir::BlockId, bool>> pending = {{0, false}};
    while (!pending.empty()) {
        auto [id, is_alive] = pending.back();
        pending.pop_back();
        if (!seen.emplace(id, is_alive).second)
            continue;
        for (const ir::Instruction& instruction : body.blocks[id].instructions) {
            if (const auto* begin = std::get_if<ir::BeginLifetime>(&instruction.node))
                is_alive |= begin->variable == variable;
            if (const auto* end = std::get_if<ir::EndLifetime>(&instruction.node))
                is_alive &= end->variable != variable;
            if (is_alive && std::get_if<ir::Call>(&instruction.node) == &call)
                return true;
        }
        for (const ir::BlockId next : ir::successors(body.blocks[id].terminator))
            pending.emplace_back(next, is_alive);
    }
    return false;
}

} // namespace

Locals::Locals(const ir::Body& body, bool is_tracked, Names& names) : body_(body), is_tracked_(is_tracked) {
    for (const ir::Variable* variable : body.locals) {
        if (is_on_side_stack(*variable)) {
            names.terms[variable] = prefix("*", {variable->name});
            has_frame_ = true;
        }
    }
    for (const ir::Block& block : body.blocks) {
        for (const ir::Instruction& instruction : block.instructions) {
            if (const auto* call = std::get_if<ir::Call>(&instruction.node))
                returns_twice_ |= call->returns_twice;
            if (const auto* allocate = std::get_if<ir::StackAllocate>(&instruction.node)) {
                calls_alloca_ |= !allocate->is_scoped;
                if (allocate->is_scoped)
                    scoped_blocks_.push_back(allocate->result);
            }
        }
    }
}

bool Locals::is_on_side_stack(const ir::Variable& variable) const {
    return is_tracked_ && variable.storage == ir::Storage::Stack;
}

std::string Locals::declare(const ir::Type& type, const std::string& name) const {
    return type.declare(returns_twice_ ? "volatile " + name : name);
}

void Locals::write_begin(Code& out, const ir::Variable& variable) const {
    if (is_on_side_stack(variable))
        out.line("gradus_begin_local({}, {});", variable.name, variable.type->size);
}

void Locals::write_pop(Code& out, const std::string& top) const {
    out.line("{}({});", is_tracked_ ? "gradus_end_locals" : "gradus_pop", top);
}

void Locals::write_end(Code& out, const ir::Variable& variable) const {
    if (is_on_side_stack(variable))
        out.line("gradus_end_local({}, {});", variable.name, variable.type->size);
    else if (variable.storage == ir::Storage::Stack)
        return;
    else if (!calls_alloca_)
        write_pop(out, "gradus_below_" + variable.name);
    else if (is_tracked_) // A block from `alloca` may lie above it, and lasts longer.
        out.line("gradus_end_local({0}, gradus_size_of_{0});", variable.name);
}

void Locals::write_allocate(Code& out, const ir::StackAllocate& allocate, const Term& size) const {
    const std::string& name = allocate.result->name;
    if (allocate.is_scoped && calls_alloca_)
        out.line("gradus_size_of_{} = {};", name, size.text);
    else if (allocate.is_scoped)
        out.line("gradus_below_{} = gradus_stack_top();", name);
    out.line("{} = (void*){}({}, {});", name, is_tracked_ ? "gradus_push_local" : "gradus_push", size.text,
             std::max(least_gap, allocate.alignment));
}

void Locals::write_mark(Code& out) {
    out.line("gradus_landing_{} = {};", ++landings_,
             is_tracked_ ? "gradus_mark_landing()" : "gradus_stack_top()");
}

void Locals::write_landing(Code& out, const ir::Call& call) const {
    out.line("{}(gradus_landing_{});", is_tracked_ ? "gradus_land" : "gradus_pop", landings_);
    // The jump may also have left blocks of this function.
    for (const ir::Variable* variable : body_.locals)
        if (is_on_side_stack(*variable) && !may_be_alive_at(call, variable, body_))
            write_end(out, *variable);
}

void Locals::write_exit(Code& out) const {
    if (calls_alloca_)
        write_pop(out, "gradus_below");
    else if (has_frame_)
        out.add("gradus_pop_frame(gradus_frame);");
}

void Locals::write_frame(Code& out) const {
    Code pointers;
    uint64_t size = least_gap;
    uint64_t strictest = least_gap;
    for (const ir::Variable* variable : body_.locals) {
        if (!is_on_side_stack(*variable))
            continue;
        const ir::Type& type = *variable->type;
        const uint64_t alignment = std::max({least_gap, type.alignment, variable->alignment});
        const uint64_t offset = round_up(size, alignment);
        const std::string pointer = type.suffix.empty() ? "*" + variable->name : "(*" + variable->name + ")";
        pointers.line("{} = gradus_local(gradus_frame, {}, {});", type.declare(pointer), offset, type.size);
        if (type.size <= largest_cleared)
            pointers.line("__builtin_memset((void*){}, 0, {});", variable->name, type.size);
        size = offset + type.size + gap_after(type);
        strictest = std::max(strictest, alignment);
    }
    if (calls_alloca_)
        out.add("gradus_address gradus_below = gradus_stack_top();");
    if (has_frame_)
        out.line("char* gradus_frame = gradus_push_frame({}, {});", round_up(size, least_gap), strictest);
    out.append(pointers);
}

void Locals::write_declarations(Code& out, const Temporaries& temporaries) const {
    for (const ir::Variable* variable : body_.locals) {
        if (is_on_side_stack(*variable) || !temporaries.needs_declaration(variable))
            continue;
        const std::string alignment =
            variable->alignment == 0 ? ""
                                     : fmt::format(" __attribute__((__aligned__({})))", variable->alignment);
        out.line("{}{};",
                 variable->is_memory() ? variable->type->declare(variable->name)
                                       : declare(*variable->type, variable->name),
                 alignment);
    }
    for (const ir::Variable* block : scoped_blocks_)
        out.line("volatile gradus_size gradus_{}_{};", calls_alloca_ ? "size_of" : "below", block->name);
    for (unsigned i = 1; i <= landings_; ++i)
        out.line("volatile {} gradus_landing_{};", is_tracked_ ? "struct gradus_landing" : "gradus_address",
                 i);
    write_frame(out);
}

} // namespace gradus::instrument
