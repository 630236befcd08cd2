#pragma once

#include "prob/expectation/c/routine.h"

namespace gradus::bounds {

class RoutineBuilder {
public:
    /// `stored` says how a constant is read that the code gives to a float.
    RoutineBuilder(const Subject& subject, const Claim& claim, Inlining inlining, Phrases::Floats stored)
        : subject_(subject), claim_(claim), bound_(*claim.bound), inlining_(inlining), stored_(stored) {}

    Routine build() &&;

private:
    /// One inlined call.
    struct Frame {
        const ir::Function* function = nullptr;
        Frame* caller = nullptr;
        std::string result; ///< Where it goes, if anywhere.
        size_t continuation = 0;
        std::map<const ir::Variable*, std::string> names;
        std::map<const ir::Variable*, Integer> constants; ///< Parameters that keep such a value.
    };

    struct Position {
        Frame* frame;
        ir::BlockId block;
        size_t instruction = 0;

        auto operator<=>(const Position&) const = default;
    };

    /// A number, or one element of an array.
    struct Cell {
        std::string name;
        const ir::Type* type;
    };

    // routine.cpp
    static std::vector<Cell> cells_of(const std::string& name, const ir::Type& type);
    std::string fresh_name(const std::string& base);
    std::string declare(const std::string& base, const ir::Type* type, bool is_temporary);
    std::string name_of(Frame& frame, const ir::Variable& variable);
    /// Only a probability can.
    [[nodiscard]] bool reads_ticks(const ir::Bound& bound) const;
    Phrases phrases(Frame& frame, Phrases::Floats floats = Phrases::Floats::Exact);
    void bind_parameter(Frame& frame, size_t index, const std::string& name);
    size_t piece_at(const Position& position);
    void write_piece(Position position);
    void emit(std::string text) { lines_->push_back({std::move(text)}); }
    void jump(size_t target) { lines_->push_back({.jump = target}); }
    void emit_arbitrary(const std::string& variable, const ir::Type& type);
    /// The rest of the piece runs only if the condition holds.
    void require(const std::string& condition, Ending otherwise = Failed);
    /// A check that has no translation.
    void leave_out(std::optional<ir::ObligationId> obligation);
    /// Of a clause that a run checks.
    Condition checked(const ir::Clause& clause, Frame& frame);
    void check(Frame& frame, const ir::ClauseSite& site);
    void describe_head(const ir::Loop& loop, const Position& position);

    // routine_instructions.cpp
    void write(const ir::Instruction& instruction, const Position& position);
    void write(const ir::Assign& assign, Frame& frame);
    void write(const ir::Arithmetic& arithmetic, Frame& frame);
    void write(const ir::GhostAssign& assign, Frame& frame);
    void write(const ir::Terminator& terminator, Frame& frame);
    void write_return(const ir::Return& exit, Frame& frame);
    std::string quantity_of(const ir::Bound& bound, Frame& frame);
    std::string value_in_code(const ir::Expression& value, Frame& frame);

    // routine_calls.cpp
    /// False if the piece ends with it.
    bool write_call(const ir::Call& call, const Position& position);
    void write_draw(const ir::Call& call, Frame& frame, const std::string& result);
    Frame& enter(const ir::Call& call, Frame& caller);
    [[nodiscard]] const ir::Bound* bound_to_use(const ir::Function& callee) const;
    void use_bound(const ir::Bound& bound, Frame& callee);
    static std::optional<Integer> constant_of(const ir::Expression& expression, const Frame& frame);

    const Subject& subject_;
    const Claim& claim_;
    const ir::Bound& bound_;
    Inlining inlining_;
    Phrases::Floats stored_;
    Routine routine_;

    std::deque<Frame> frames_;
    std::map<Position, size_t> numbers_;
    std::deque<Position> unwritten_;
    std::map<std::string, size_t> uses_of_name_;
    std::vector<Piece::Line>* lines_ = nullptr;
    std::vector<Ending> open_conditions_;
};

bool assigns(const ir::Body& body, const ir::Variable* variable);

} // namespace gradus::bounds
