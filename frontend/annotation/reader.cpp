#include "frontend/annotation/clause.h"
#include "frontend/annotation/definitions.h"

#include <set>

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

/// Finds a `\old` that reads memory at a bound variable whose range is not known on entry. Such memory
/// can be kept only if `requires` names it.
class LateReads {
public:
    /// In `ensures`.
    explicit LateReads(const ir::Contract& contract) : result_(contract.result) {}
    /// In a function's body, where any variable may have changed.
    LateReads() : is_in_body_(true) {}

    /// Parts must come outer ones first.
    bool occur_in(const ir::Part& part) {
        if (const auto* each = std::get_if<ir::Part::Each>(&part.node))
            note_range(each->bound, *each->low, *each->high);
        bool found = false;
        for_each_operand(part, [&](const ir::Expr& operand) {
            found = found || contains(*operand, [&](const E& inner) { return is_late_read(inner); });
        });
        return found;
    }

private:
    using E = ir::Expression;

    bool is_late_read(const E& expression) {
        if (const auto* quantifier = std::get_if<E::Quantifier>(&expression.node))
            note_range(quantifier->bound, *quantifier->low, *quantifier->high);
        return std::holds_alternative<E::Old>(expression.node) && reads_memory(expression) &&
               contains(expression, [&](const E& inner) { return late_.contains(root_of(inner)); });
    }

    static const ir::Variable* root_of(const E& expression) {
        const auto* read = std::get_if<E::Read>(&expression.node);
        return read != nullptr ? read->place->root() : nullptr;
    }

    [[nodiscard]] bool is_known_on_entry(const E& expression) const {
        if (std::holds_alternative<E::Old>(expression.node))
            return true;
        const ir::Variable* root = root_of(expression);
        if (std::holds_alternative<E::Read>(expression.node))
            return !reads_memory(expression) && root != result_ && !late_.contains(root) &&
                   (!is_in_body_ || expression.type->kind == ir::Type::Kind::Exact);
        bool is_known = true;
        for_each_operand(expression,
                         [&](const ir::Expr& operand) { is_known &= is_known_on_entry(*operand); });
        return is_known;
    }

    void note_range(const ir::Variable* bound, const E& low, const E& high) {
        if (!is_known_on_entry(low) || !is_known_on_entry(high))
            late_.insert(bound);
    }

    const ir::Variable* result_ = nullptr;
    bool is_in_body_ = false;
    std::set<const ir::Variable*> late_;
};

ir::Clause with_late_reads_noted(ir::Clause clause, LateReads late_reads) {
    for_each_part(clause.formula,
                  [&](const ir::Part& part) { clause.leans_on_precondition |= late_reads.occur_in(part); });
    return clause;
}

void check_old_is_kept(const ir::Contract& contract, ir::Diagnostics& diagnostics) {
    if (names_memory(contract.precondition.formula))
        return;
    LateReads late_reads(contract);
    for_each_part(contract.postcondition.formula, [&](const ir::Part& part) {
        if (late_reads.occur_in(part))
            diagnostics.push_back(
                problem(contract.postcondition.conjuncts[*part.conjunct].location,
                        "'\\old' reads memory over a range that is not known on entry",
                        "name that memory in 'requires', or put the ends of the range in '\\old'"));
    });
}

/// Whether the `&` at `index` has no left operand. After `(name)` it is taken to have one.
bool is_prefix_operator(Span tokens, size_t index) {
    if (index == 0)
        return true;
    const Token& previous = tokens[index - 1];
    if (previous.text == ")")
        return index >= 2 && (tokens[index - 2].text == "*" || is_type_keyword(tokens[index - 2].text));
    return previous.kind == Token::Kind::Punctuator && previous.text != "]";
}

} // namespace

std::vector<std::string> names_under_address_of(const RawClause& clause) {
    std::vector<std::string> names;
    for (size_t index = 0; index < clause.tokens.size(); ++index) {
        if (clause.tokens[index].text != "&" || !is_prefix_operator(clause.tokens, index))
            continue;
        Cursor cursor(clause);
        cursor.move_to(index + 1);
        while (cursor.at("("))
            cursor.next();
        const Token& name = cursor.next();
        while (cursor.at(")"))
            cursor.next();
        // An array is memory already, and `&p[i]` and `&s.p->f` take no address of `p` or `s`.
        if (name.kind != Token::Kind::Identifier || cursor.at("["))
            continue;
        while (cursor.accept("."))
            cursor.next();
        if (!cursor.at("->"))
            names.push_back(name.text);
    }
    return names;
}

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
    Measure measure;
    for (const RawClause& clause : clauses) {
        if (clause.keyword == Keyword::Requires)
            read_formula(*state_, clause, {.scope = &scope, .may_borrow = true}, {&precondition});
        else if (clause.keyword == Keyword::Ensures)
            read_formula(
                *state_, clause,
                {.scope = &scope, .entry_scope = &scope, .result = contract.result, .is_postcondition = true},
                {&postcondition});
        else if (clause.keyword == Keyword::Preserves)
            read_formula(*state_, clause, {.scope = &scope}, {&precondition, &postcondition});
        else if (clause.keyword == Keyword::Decreases)
            read_measure(*state_, clause, {.scope = &scope}, measure);
        else
            state_->diagnostics.push_back(problem(clause.location, "this clause cannot stand on a function"));
    }
    contract.precondition = precondition.finish();
    contract.postcondition = with_late_reads_noted(postcondition.finish(), LateReads(contract));
    check_old_is_kept(contract, state_->diagnostics);
    contract.measure = measure.value;
    if (measure.value != nullptr)
        contract.measure_text = measure.text;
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
        else if (clause.keyword == Keyword::Decreases)
            read_measure(*state_, clause, setting, measure);
        else
            state_->diagnostics.push_back(problem(clause.location, "this clause cannot stand on a loop"));
    }
    loop.invariant = with_late_reads_noted(invariant.finish(), {});
    loop.measure = measure.value;
    return measure;
}

ir::Clause Reader::read_statement(const RawClause& clause, Scope& scope, Scope& entry_scope) {
    ClauseBuilder statement(*state_);
    read_formula(*state_, clause, {.scope = &scope, .entry_scope = &entry_scope}, {&statement});
    return with_late_reads_noted(statement.finish(), {});
}

} // namespace gradus::frontend::annotation
