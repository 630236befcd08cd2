#include "prob/expectation/encode.h"

#include "prob/expectation/rule.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::heyvl {
namespace {

std::optional<FixedPoint> fixed_point_of(Calculus calculus) {
    if (calculus == Calculus::Unstated)
        return std::nullopt;
    return calculus == Calculus::Wlp ? FixedPoint::Greatest : FixedPoint::Least;
}

} // namespace

class EncodedProgram::Encoder {
public:
    Encoder(EncodedProgram& program, const Procedure& procedure)
        : program_(program), procedure_(procedure), side_(procedure.side) {}

    /// assume each pre; the body; assert each post
    EncodedProcedure encode() && {
        Block code;
        for (const Expr& pre : procedure_.pre)
            code = std::move(code) + assumption(side_, pre, "the precondition");
        code = std::move(code) + encode(*procedure_.body);
        for (const Expr& post : procedure_.post)
            code = std::move(code) + assertion(side_, post, "the postcondition");
        result_.claim = {fmt::format("the claim of '{}'", procedure_.name), procedure_.location, side_,
                         std::move(code)};
        return std::move(result_);
    }

private:
    Block encode(const Block& block) {
        return rewritten(block, [&](Statement statement) -> Block {
            if (const auto* call = std::get_if<Statement::Call>(&statement.node))
                return with_message(encode_call(*call, statement.location), statement);
            if (const auto* loop = std::get_if<Statement::Loop>(&statement.node))
                return with_message(encode_loop(*loop, statement.location), statement);
            if (std::holds_alternative<Statement::Negate>(statement.node))
                approximate(std::nullopt, statement.location, "a negation is not monotone");
            return {std::move(statement)};
        });
    }

    static Block with_message(Block block, const Statement& source) {
        for (Statement& statement : block)
            statement.error_message = source.error_message;
        return block;
    }

    void approximate(std::optional<Side> side, const Location& location, std::string reason) {
        result_.approximations.push_back({side, location, std::move(reason)});
    }

    const Variable* fresh_variable(Type type) {
        return &program_.temporaries_.emplace_back(Variable{"", type, program_.variable_count_++});
    }

    [[nodiscard]] FixedPoint fixed_point_of_induction() const {
        return side_ == Side::Lower ? FixedPoint::Greatest : FixedPoint::Least;
    }

    /// Under `@wlp`, a contract is about probabilities unless it is all of the form `?(b)`.
    [[nodiscard]] bool has_top_one() const {
        const auto is_quantity = [](const Expr& clause) { return !clause->is(Op::Embed); };
        return procedure_.calculus == Calculus::Wlp && (std::ranges::any_of(procedure_.pre, is_quantity) ||
                                                        std::ranges::any_of(procedure_.post, is_quantity));
    }

    /// A contract with no body is taken to hold only in the calculus that it names.
    [[nodiscard]] bool rests_on_induction(const Procedure& callee) const {
        if (callee.body)
            return callee.component == procedure_.component || program_.of(callee).uses_induction;
        return fixed_point_of(callee.calculus) == fixed_point_of_induction();
    }

    [[nodiscard]] bool allows(FixedPoint fixed_point) const {
        return fixed_point_of(procedure_.calculus).value_or(fixed_point) == fixed_point;
    }

    /// saved = arguments; assert P(saved); havoc results; compare Q(saved, results); targets = results
    Block encode_call(const Statement::Call& call, const Location& location) {
        const Procedure& callee = *call.callee;
        note_call(callee, location);
        Block code, assignments;
        Variables results;
        std::vector<std::pair<const Variable*, const Variable*>> stand_ins;
        for (size_t i = 0; i < callee.inputs.size(); ++i) {
            stand_ins.emplace_back(callee.inputs[i], fresh_variable(callee.inputs[i]->type));
            code = std::move(code) + assign(stand_ins.back().second, call.arguments[i]);
        }
        const auto joined = [&](const std::vector<Expr>& clauses) {
            Expr whole = side_ == Side::Lower ? operation(Op::Infinity) : number(0, Type::EUReal);
            for (const Expr& clause : clauses)
                whole = operation(worse_for(side_), {whole, clause}, location);
            for (const auto& [parameter, stand_in] : stand_ins)
                whole = let(parameter, read(stand_in), whole);
            return whole;
        };
        Expr pre = joined(callee.pre);
        // A call that never returns is worth 1, whatever its contract claims.
        if (side_ == Side::Lower && has_top_one() && rests_on_induction(callee))
            pre = operation(Op::Min, {pre, number(1, Type::EUReal)}, location);
        code = std::move(code) + assertion(side_, pre, fmt::format("the precondition of '{}'", callee.name));
        for (size_t i = 0; i < callee.outputs.size(); ++i) {
            results.push_back(fresh_variable(callee.outputs[i]->type));
            stand_ins.emplace_back(callee.outputs[i], results.back());
            assignments = std::move(assignments) + assign(call.targets[i], read(results.back()));
        }
        return std::move(code) + havoc(side_, results) +
               comparison(side_, joined(callee.post), fmt::format("the postcondition of '{}'", callee.name)) +
               assignments;
    }

    void note_call(const Procedure& callee, const Location& location) {
        result_.callees.push_back(&callee);
        const bool uses_induction = rests_on_induction(callee);
        result_.uses_induction |= uses_induction;
        if (uses_induction && !allows(fixed_point_of_induction()))
            approximate(std::nullopt, location,
                        fmt::format("'{}' is proved by induction, which does not hold in this calculus",
                                    callee.name));
        else
            approximate(side_, location, "a call is judged by its contract alone");
    }

    Block encode_loop(const Statement::Loop& loop, const Location& location) {
        const size_t approximations = result_.approximations.size();
        LoopSite site{.arguments = loop.arguments,
                      .guard = loop.guard,
                      .body = as_one(encode(*loop.body)),
                      .has_exact_body = result_.approximations.size() == approximations,
                      .location = location,
                      .side = side_,
                      .has_top_one = has_top_one(),
                      .fresh_variable = [&](Type type) { return fresh_variable(type); }};
        for_each_statement(*loop.body, [&](const Statement& statement) {
            std::ranges::copy(targets_of(statement), std::back_inserter(site.modified));
        });
        normalise(site.modified);

        Encoding encoding = rule_of(*loop.rule).encode(site);
        const std::string bounds =
            fmt::format("this '@{}' bounds the {} fixed point from {}", loop.rule->name,
                        encoding.fixed_point == FixedPoint::Least ? "least" : "greatest",
                        encoding.side == Side::Lower ? "below" : "above");
        if (!encoding.objection.empty()) {
            approximate(std::nullopt, location, encoding.objection);
            return encoding.statements;
        }
        if (allows(encoding.fixed_point))
            approximate(encoding.side, location, bounds);
        else
            approximate(std::nullopt, location,
                        bounds + ", but the procedure's calculus is about the other one");
        result_.uses_induction |= encoding.fixed_point == fixed_point_of_induction();
        std::ranges::move(encoding.conditions, std::back_inserter(result_.conditions));
        return encoding.statements;
    }

    EncodedProgram& program_;
    const Procedure& procedure_;
    Side side_;
    EncodedProcedure result_;
};

EncodedProgram::EncodedProgram(const Program& program) : variable_count_(program.variables.size()) {
    std::vector<const Procedure*> callees_first;
    for (const Procedure& procedure : program.procedures)
        if (procedure.body)
            callees_first.push_back(&procedure);
    std::ranges::stable_sort(callees_first, {}, &Procedure::component);
    for (const Procedure* procedure : callees_first)
        procedures_.emplace(procedure, Encoder(*this, *procedure).encode());
}

} // namespace gradus::heyvl
