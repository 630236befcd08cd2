#include "frontend/lower/graph.h"

#include "frontend/lower/operations.h"
#include "ir/overloaded.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::frontend {
namespace {

void for_each_target(ir::Terminator& terminator, const std::function<void(ir::BlockId&)>& visit) {
    match(
        terminator.node, [&](ir::Jump& jump) { visit(jump.target); },
        [&](ir::Branch& branch) {
            visit(branch.if_true);
            visit(branch.if_false);
        },
        [&](ir::Switch& choice) {
            for (ir::Switch::Case& each : choice.cases)
                visit(each.target);
            visit(choice.otherwise);
        },
        [&](ir::IndirectJump& jump) { std::ranges::for_each(jump.targets, visit); }, [](auto&) {});
}

unsigned depth_of(const Extent* extent) {
    return extent != nullptr ? extent->depth : 0;
}

} // namespace

Graph::Graph(FileNames& names, const ir::Type* truth, ir::Diagnostics& diagnostics)
    : labels_(names), truth_(truth), diagnostics_(diagnostics) {
    start(add_block("entry", {}));
}

Graph::Target Graph::add_block(std::string_view purpose, const ir::Location& location) {
    drafts_.push_back({.block = {.label = location.line != 0 ? fmt::format("{}_{}", purpose, location.line)
                                                             : std::string(purpose)}});
    return drafts_.size() - 1;
}

Graph::Target Graph::add_labelled_block(std::string label) {
    drafts_.push_back({.block = {.label = std::move(label)}, .has_own_label = true});
    return drafts_.size() - 1;
}

void Graph::add_addressed_label(Target block) {
    addressed_labels_.insert(block);
    drafts_[block].is_targeted = true;
}

void Graph::start(Target block) {
    jump(block);
    drafts_[block].first_extent = innermost_;
    order_.push_back(block);
    current_ = block;
}

void Graph::join(Target block) {
    if (drafts_[block].is_targeted)
        start(block);
}

Graph::Target Graph::current() {
    if (!current_)
        start(add_block("unreachable", {}));
    return *current_;
}

std::optional<Graph::Target> Graph::suspend() {
    return std::exchange(current_, std::nullopt);
}

bool Graph::is_empty(Target block) const {
    return drafts_[block].block.instructions.empty() && drafts_[block].crossings.empty();
}

void Graph::emit(ir::Instruction instruction) {
    drafts_[current()].block.instructions.push_back(std::move(instruction));
}

ir::Instruction* Graph::last_instruction() {
    if (!current_)
        return nullptr;
    Draft& draft = drafts_[*current_];
    std::vector<ir::Instruction>& instructions = draft.block.instructions;
    const size_t settled = draft.crossings.empty() ? 0 : draft.crossings.back().before_instruction;
    return instructions.size() > settled ? &instructions.back() : nullptr;
}

void Graph::terminate(ir::Terminator terminator) {
    for_each_target(terminator, [&](Target target) { drafts_[target].is_targeted = true; });
    Draft& draft = drafts_[current()];
    draft.block.terminator = std::move(terminator);
    draft.last_extent = innermost_;
    current_.reset();
}

void Graph::jump(Target target, const ir::Location& location) {
    if (current_)
        terminate({ir::Jump{target}, location});
}

void Graph::branch(const ir::Expr& condition, Target if_true, Target if_false, const ir::Location& location) {
    if (const Integer* known = constant_value(condition))
        jump(*known != 0 ? if_true : if_false, location);
    else
        terminate({ir::Branch{condition, if_true, if_false}, location});
}

void Graph::note_crossing(bool is_entry) {
    if (!current_)
        return;
    Draft& draft = drafts_[*current_];
    draft.crossings.push_back({draft.block.instructions.size(), innermost_, is_entry});
}

Extent& Graph::open() {
    innermost_ = &extents_.emplace_back(Extent{.outer = innermost_, .depth = depth_of(innermost_) + 1});
    note_crossing(true);
    return *innermost_;
}

void Graph::close(const Extent& extent) {
    for (; innermost_ != extent.outer; innermost_ = innermost_->outer)
        note_crossing(false);
}

void Graph::outside_all_extents(const std::function<void()>& emit_rest) {
    Extent* const inside = innermost_;
    close(extents_.front());
    emit_rest();
    innermost_ = inside;
}

void Graph::cross(const Extent& extent, bool is_entry, const ir::Location& location) {
    if (is_entry) {
        for (const ir::Variable* variable : extent.stack_variables)
            emit({ir::BeginLifetime{variable}, variable->location});
        return;
    }
    if (extent.on_exit)
        extent.on_exit();
    if (extent.loop != nullptr)
        emit({ir::LeaveLoop{extent.loop}, location.file != nullptr ? location : extent.loop->location});
    for (size_t i = extent.stack_variables.size(); i-- > 0;)
        emit({ir::EndLifetime{extent.stack_variables[i]}, extent.stack_variables[i]->location});
}

void Graph::travel(const Extent* from, const Extent* to, const ir::Location& location) {
    std::vector<const Extent*> entered;
    while (from != to) {
        if (depth_of(from) >= depth_of(to)) {
            cross(*from, false, location);
            from = from->outer;
        } else {
            entered.push_back(to);
            to = to->outer;
        }
    }
    for (; !entered.empty(); entered.pop_back()) {
        if (const ir::Loop* loop = entered.back()->loop)
            diagnostics_.push_back({.id = "annotation",
                                    .location = location,
                                    .message = "this jumps into a loop that has an invariant or a measure",
                                    .notes = {{.message = "the loop is here", .location = loop->location}}});
        cross(*entered.back(), true, location);
    }
}

void Graph::expand_crossings(Target block) {
    current_ = block;
    std::vector<ir::Instruction> written = std::exchange(drafts_[block].block.instructions, {});
    size_t next = 0;
    const auto copy_up_to = [&](size_t end) {
        for (; next < end; ++next)
            emit(std::move(written[next]));
    };
    for (const Crossing& crossing : drafts_[block].crossings) {
        copy_up_to(crossing.before_instruction);
        cross(*crossing.extent, crossing.is_entry, {});
    }
    copy_up_to(written.size());
}

/// `to` itself if there is nothing to do on the way, and otherwise a new block that does it.
Graph::Target Graph::detour(Target from, Target to) {
    if (drafts_[from].last_extent == drafts_[to].first_extent)
        return to;
    const ir::Location location = drafts_[from].block.terminator.location;
    const Target block = add_block("to_" + drafts_[to].block.label, {});
    current_ = block;
    travel(drafts_[from].last_extent, drafts_[to].first_extent, location);
    if (is_empty(block))
        return to;
    order_.push_back(block);
    jump(to, location);
    return block;
}

/// The extents that hold no target are left first. From there on the jumps of one extent share a block, so
/// that there is not an edge from each jump to each label.
void Graph::expand_indirect_jump(Target block, const ir::Expr& address) {
    const ir::Location location = drafts_[block].block.terminator.location;
    const Extent* extent = drafts_[block].last_extent;
    for (; !dispatches_.contains(extent); extent = extent->outer)
        cross(*extent, false, location);
    std::optional<Target>& dispatch = dispatches_[extent];
    if (!dispatch)
        dispatch = add_dispatch(extent, address, location);
    current_ = block;
    jump(*dispatch, location);
}

/// The address of a label cannot lead to a detour, so any label that needs one is tested for.
Graph::Target Graph::add_dispatch(const Extent* extent, const ir::Expr& address,
                                  const ir::Location& location) {
    const Target block = add_block("dispatch", location);
    order_.push_back(block);
    drafts_[block].last_extent = extent;
    drafts_[block].block.terminator.location = location;

    std::vector<Target> direct;
    std::vector<std::pair<Target, Target>> detours;
    for (const Target target : addressed_labels_) {
        if (const Target way = detour(block, target); way != target)
            detours.emplace_back(target, way);
        else
            direct.push_back(target);
    }
    current_ = block;
    for (const auto& [target, way] : detours) {
        const ir::Expr label =
            ir::make_expr(address->type, ir::Expression::Verbatim{"&&" + drafts_[target].block.label});
        const Target next = add_block("goto", location);
        branch(binary(ir::BinaryOp::Equal, truth_, address, label), way, next, location);
        start(next);
    }
    if (direct.empty())
        terminate({ir::Unreachable{}, location});
    else
        terminate({ir::IndirectJump{address, direct}, location});
    return block;
}

void Graph::expand_edges(Target block) {
    Draft& draft = drafts_[block];
    ir::Terminator& terminator = draft.block.terminator;
    current_ = block;
    if (const auto* jump = std::get_if<ir::Jump>(&terminator.node))
        travel(draft.last_extent, drafts_[jump->target].first_extent, terminator.location);
    else if (std::holds_alternative<ir::Return>(terminator.node))
        travel(draft.last_extent, nullptr, terminator.location);
    else if (const auto* indirect = std::get_if<ir::IndirectJump>(&terminator.node))
        expand_indirect_jump(block, ir::Expr(indirect->address));
    else
        for_each_target(terminator, [&](Target& target) { target = detour(block, target); });
}

std::vector<ir::Block> Graph::finish() {
    std::erase_if(order_, [&](Target block) { return drafts_[block].is_dropped; });
    dispatches_.try_emplace(nullptr);
    for (const Target label : addressed_labels_)
        for (const Extent* extent = drafts_[label].first_extent; dispatches_.try_emplace(extent).second;)
            extent = extent->outer;
    for (size_t i = 0, written = order_.size(); i < written; ++i) {
        expand_crossings(order_[i]);
        expand_edges(order_[i]);
    }

    std::vector<ir::BlockId> positions(drafts_.size());
    for (size_t i = 0; i < order_.size(); ++i)
        positions[order_[i]] = i;
    std::vector<ir::Block> blocks;
    for (const Target each : order_) {
        ir::Block& block = blocks.emplace_back(std::move(drafts_[each].block));
        if (!drafts_[each].has_own_label)
            block.label = labels_.invent(block.label);
        for_each_target(block.terminator, [&](Target& target) { target = positions[target]; });
    }
    return blocks;
}

} // namespace gradus::frontend
