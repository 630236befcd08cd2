#include "instrument/control_flow.h"

#include "ir/digraph.h"
#include "ir/overloaded.h"
#include "ir/traversal.h"

#include <algorithm>

namespace gradus::instrument {
namespace {

/// An index into the blocks that are written.
using Position = size_t;
constexpr Position nowhere = -1;
constexpr unsigned deepest_nesting = 24;

/// Whether C text that the graph does not show may name a label.
bool may_take_label_addresses(const ir::Body& body) {
    const auto is_label = [](const ir::Expression& part) {
        const auto* verbatim = std::get_if<ir::Expression::Verbatim>(&part.node);
        return verbatim != nullptr && part.type->is_pointer();
    };
    bool found = !body.prologue.empty();
    for (const ir::Block& block : body.blocks) {
        found |= std::holds_alternative<ir::IndirectJump>(block.terminator.node);
        for_each_operand(block, [&](const ir::Expr& operand) { found |= ir::contains(*operand, is_label); });
    }
    return found;
}

class Layout {
public:
    Layout(const ir::Body& body, Code& out, const BlockWriter& write_block)
        : out_(out), write_block_(write_block), keeps_all_(may_take_label_addresses(body)),
          positions_(body.blocks.size(), nowhere) {
        ir::Successors graph(body.blocks.size());
        for (size_t id = 0; id < body.blocks.size(); ++id)
            std::ranges::copy(ir::successors(body.blocks[id].terminator), std::back_inserter(graph[id]));
        const std::vector<bool> is_reached = ir::reached_vertices(graph, {0});
        for (size_t id = 0; id < body.blocks.size(); ++id) {
            if (keeps_all_ || is_reached[id]) {
                positions_[id] = blocks_.size();
                blocks_.push_back({&body.blocks[id]});
            }
        }
        for (Position from = 0; from < blocks_.size(); ++from)
            for (const ir::BlockId target : ir::successors(blocks_[from].block->terminator))
                if (positions_[target] <= from)
                    blocks_[positions_[target]].jumps_back.push_back(from);
    }

    void write() {
        write_stretch({0, blocks_.size()});
        for (const Placed& placed : blocks_)
            if (placed.needs_label || keeps_all_)
                out_.set_label(placed.label, placed.block->label);
    }

private:
    struct Placed {
        const ir::Block* block;
        std::vector<Position> jumps_back; ///< From where, in order.
        size_t label = 0;
        bool needs_label = false;
    };

    struct Stretch {
        Position first, end;
        Position follower = nowhere; ///< Where running off its end leads.
        Position loop_head = nowhere, loop_exit = nowhere;
        unsigned depth = 0;

        /// Where control goes on from `position`, which may be its end.
        [[nodiscard]] Position at(Position position) const { return position < end ? position : follower; }

        [[nodiscard]] Stretch part(Position from, Position to, Position then) const {
            return {from, to, then, loop_head, loop_exit, depth + 1};
        }

        /// Where a part that starts after `from` and leads on to `target` would end.
        [[nodiscard]] Position end_before(Position from, Position target) const {
            return target > from && target < end ? target : target == follower && from < end ? end : nowhere;
        }
    };

    std::string go_to(Position target) {
        blocks_[target].needs_label = true;
        return fmt::format("goto {};", blocks_[target].block->label);
    }

    std::string jump(const Stretch& stretch, Position target) {
        return target == stretch.loop_head   ? "continue;"
               : target == stretch.loop_exit ? "break;"
                                             : go_to(target);
    }

    void write_jump(const Stretch& stretch, Position from, Position target) {
        if (target != stretch.at(from + 1))
            out_.add(jump(stretch, target));
    }

    void write_stretch(const Stretch& stretch) {
        for (Position at = stretch.first; at < stretch.end;) {
            const std::vector<Position>& back = blocks_[at].jumps_back;
            const auto last = std::ranges::lower_bound(back, stretch.end);
            if (last == back.begin() || at == stretch.loop_head || stretch.depth >= deepest_nesting) {
                at = write_block(stretch, at);
                continue;
            }
            const Position end = *std::prev(last) + 1;
            out_.open("for (;;)");
            write_stretch({at, end, at, at, stretch.at(end), stretch.depth + 1});
            out_.close();
            at = end;
        }
    }

    /// Gives the first position that is still to be written.
    Position write_branch(const Stretch& stretch, Position at, const ir::Branch& branch,
                          const Term& condition) {
        const bool is_inverted = positions_[branch.if_false] == stretch.at(at + 1);
        const Position near = positions_[is_inverted ? branch.if_false : branch.if_true];
        const Position far = positions_[is_inverted ? branch.if_true : branch.if_false];
        const Term negation = prefix("!", condition);
        const Position middle = stretch.end_before(at + 1, far);
        if (near != at + 1 || middle == nowhere || stretch.depth >= deepest_nesting) {
            out_.line("if ({}) {}", (is_inverted ? condition : negation).text, jump(stretch, far));
            write_jump(stretch, at, near);
            return at + 1;
        }

        const auto* skip = std::get_if<ir::Jump>(&blocks_[middle - 1].block->terminator.node);
        const Position end = skip != nullptr ? stretch.end_before(middle, positions_[skip->target]) : nowhere;
        const Position after = end != nowhere ? end : middle;
        out_.open(fmt::format("if ({})", (is_inverted ? negation : condition).text));
        write_stretch(stretch.part(at + 1, middle, stretch.at(after)));
        if (end != nowhere) {
            out_.reopen("else");
            write_stretch(stretch.part(middle, end, stretch.at(after)));
        }
        out_.close();
        return after;
    }

    void write_switch(const ir::Switch& choice, const Term& value) {
        out_.open(fmt::format("switch ({})", value.text));
        for (const ir::Switch::Case& each : choice.cases)
            out_.line("case {}{}: {}", literal(each.low).text,
                      each.high == each.low ? "" : " ... " + literal(each.high).text,
                      go_to(positions_[each.target]));
        out_.line("default: {}", go_to(positions_[choice.otherwise]));
        out_.close();
    }

    Position write_block(const Stretch& stretch, Position at) {
        const ir::Block& block = *blocks_[at].block;
        blocks_[at].label = out_.reserve_label();
        const Term operand = write_block_(block);
        Position next = at + 1;
        match(
            block.terminator.node,
            [&](const ir::Jump& to) { write_jump(stretch, at, positions_[to.target]); },
            [&](const ir::Branch& branch) { next = write_branch(stretch, at, branch, operand); },
            [&](const ir::Switch& choice) { write_switch(choice, operand); },
            [&](const ir::IndirectJump& to) {
                // Clang wants some address of a label, and the user's may all be in code that is not written.
                if (to.targets.empty())
                    out_.add("__builtin_trap();");
                else
                    out_.line("(void)&&{}; goto *{};", blocks_[positions_[to.targets.front()]].block->label,
                              operand.at(Precedence::Prefix));
            },
            [](const auto&) {});
        return next;
    }

    Code& out_;
    const BlockWriter& write_block_;
    bool keeps_all_;
    std::vector<Position> positions_; ///< By BlockId.
    std::vector<Placed> blocks_;
};

} // namespace

void write_control_flow(const ir::Body& body, Code& out, const BlockWriter& write_block) {
    Layout(body, out, write_block).write();
}

} // namespace gradus::instrument
