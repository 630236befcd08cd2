#include "frontend/annotation/clause.h"
#include "frontend/annotation/definitions.h"
#include "frontend/annotation/expectations.h"
#include "frontend/annotation/ghost.h"
#include "frontend/annotation/late_reads.h"

namespace gradus::frontend::annotation {
namespace {

/// Reads a whole clause as one formula, into each of `builders`.
void read_formula(Context& context, const RawClause& clause, Setting setting,
                  std::initializer_list<ClauseBuilder*> builders) {
    Parser parser(context, clause, setting);
    const bool is_read = attempt_reading(context, [&] {
        const Term term = parser.expression();
        parser.cursor().expect(";");
        if (clause.keyword == Keyword::Fold || clause.keyword == Keyword::Unfold)
            instance_in(term, clause.keyword == Keyword::Fold ? "fold" : "unfold");
        for (ClauseBuilder* builder : builders)
            builder->add(term, parser, clause.location);
    });
    if (!is_read)
        std::ranges::for_each(builders, &ClauseBuilder::abandon);
}

void read_measure(Context& context, const RawClause& clause, Setting setting, Measure& measure) {
    Parser parser(context, clause, setting);
    attempt_reading(context, [&] {
        if (measure.value != nullptr)
            fail_with_note(clause.location, "only one 'decreases' is allowed here", measure.text.location,
                           "the first is here");
        const Term term = parser.expression();
        parser.cursor().expect(";");
        measure.value = parser.integer(term, "a measure");
        measure.text = {parser.where(term), context.excerpts.text(term.span), reads_memory(*measure.value)};
    });
}

ir::Clause finish_in_body(ClauseBuilder& builder) {
    ir::Clause clause = builder.finish();
    clause.leans_on_precondition = may_read_late(clause.formula);
    return clause;
}

std::optional<ir::Clause> finish_possibility(ClauseBuilder& builder, ir::Diagnostics& diagnostics) {
    ir::Clause clause = builder.finish();
    if (clause.location.file == nullptr)
        return std::nullopt;
    const auto is_no_expression = [](const ir::Part& part) {
        return !std::holds_alternative<ir::Part::Pure>(part.node) &&
               !std::holds_alternative<ir::Part::Choice>(part.node);
    };
    if (clause.has_unknown || any_part(clause.formula, is_no_expression))
        diagnostics.push_back(problem(clause.location,
                                      "'may_ensure' takes an expression, with no '?', ownership or predicate",
                                      "state those in 'ensures'"));
    return clause;
}

} // namespace

struct Reader::State : Context {
    using Context::Context;
};

Reader::Reader(ir::Module& module, ir::Diagnostics& diagnostics)
    : state_(std::make_unique<State>(module, diagnostics)) {}

Reader::~Reader() = default;

void Reader::declare(const RawClause& clause, Scope& scope) {
    declare_definition(*state_, clause, scope);
}

void Reader::define(const RawClause& clause, Scope& scope) {
    read_definition(*state_, clause, scope);
}

void Reader::finish_definitions() {
    settle_definitions(*state_);
}

void Reader::read_contract(std::span<const RawClause> clauses, Scope& scope, ir::Contract& contract) {
    ClauseBuilder precondition(*state_);
    ClauseBuilder postcondition(*state_);
    ClauseBuilder possibility(*state_);
    Measure measure;
    const Setting on_return{
        .scope = &scope, .entry_scope = &scope, .result = contract.result, .is_postcondition = true};
    for (const RawClause& clause : clauses) {
        if (clause.keyword == Keyword::Requires)
            read_formula(*state_, clause, {.scope = &scope, .may_borrow = true}, {&precondition});
        else if (clause.keyword == Keyword::Ensures)
            read_formula(*state_, clause, on_return, {&postcondition});
        else if (clause.keyword == Keyword::MayEnsure)
            read_formula(*state_, clause, on_return, {&possibility});
        else if (clause.keyword == Keyword::Preserves)
            read_formula(*state_, clause, {.scope = &scope}, {&precondition, &postcondition});
        else if (clause.keyword == Keyword::Decreases)
            read_measure(*state_, clause, {.scope = &scope}, measure);
        else if (clause.keyword != Keyword::Bound)
            state_->diagnostics.push_back(problem(clause.location, "this clause cannot stand on a function"));
    }
    contract.precondition = precondition.finish();
    contract.postcondition = postcondition.finish();
    contract.possibility = finish_possibility(possibility, state_->diagnostics);
    note_late_reads(contract, state_->diagnostics);
    contract.measure = measure.value;
    if (measure.value != nullptr)
        contract.measure_text = measure.text;
}

void Reader::read_bounds(std::span<const RawClause> clauses, Scope& scope, const ir::Function& function) {
    for (const RawClause& clause : clauses)
        if (clause.keyword == Keyword::Bound)
            read_bound(*state_, clause, scope, function);
}

ir::Expectations Reader::take_expectations() {
    return std::move(state_->expectations);
}

void Reader::add_framing(ir::Function& function) {
    ir::Contract& contract = function.contract;
    if (contract.precondition.is_precise)
        contract.precondition_framing = annotation::add_framing(
            state_->module, contract.precondition, ir::ObligationKind::Requires, function.source_name);
    if (contract.frames_postcondition())
        contract.postcondition_framing = annotation::add_framing(
            state_->module, contract.postcondition, ir::ObligationKind::Ensures, function.source_name);
}

Measure Reader::read_loop(std::span<const RawClause> clauses, Scope& scope, Scope& entry_scope,
                          ir::Loop& loop) {
    const Setting setting{.scope = &scope, .entry_scope = &entry_scope};
    ClauseBuilder invariant(*state_);
    Measure measure;
    for (const RawClause& clause : clauses) {
        if (clause.keyword == Keyword::LoopInvariant)
            read_formula(*state_, clause, setting, {&invariant});
        else if (clause.keyword == Keyword::LoopExpectation)
            read_loop_expectation(*state_, clause, setting, loop);
        else if (clause.keyword == Keyword::Decreases)
            read_measure(*state_, clause, setting, measure);
        else
            state_->diagnostics.push_back(problem(clause.location, "this clause cannot stand on a loop"));
    }
    loop.invariant = finish_in_body(invariant);
    loop.measure = measure.value;
    return measure;
}

ir::Clause Reader::read_statement(const RawClause& clause, Scope& scope, Scope& entry_scope) {
    ClauseBuilder statement(*state_);
    read_formula(*state_, clause, {.scope = &scope, .entry_scope = &entry_scope}, {&statement});
    return finish_in_body(statement);
}

GhostCode Reader::read_ghost_code(const RawClause& clause, Scope& scope, Scope& entry_scope) {
    return annotation::read_ghost_code(*state_, *this, clause, scope, entry_scope);
}

std::optional<Lemma> Reader::read_lemma(const RawClause& clause, Scope& scope) {
    return annotation::read_lemma(*state_, *this, clause, scope);
}

} // namespace gradus::frontend::annotation
