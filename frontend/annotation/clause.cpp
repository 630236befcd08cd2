#include "frontend/annotation/clause.h"

#include "frontend/annotation/outline.h"
#include "frontend/annotation/spelling.h"
#include "ir/definitions.h"
#include "ir/overloaded.h"

namespace gradus::frontend::annotation {
namespace {

using ir::Part;

/// Whether, beside an `&&`, it would be read differently without parentheses.
bool binds_loosely(Span span) {
    int depth = 0;
    return std::ranges::any_of(span, [&](const Token& token) {
        depth += (is_one_of(token.text, {"(", "["}) ? 1 : 0) - (is_one_of(token.text, {")", "]"}) ? 1 : 0);
        return depth == 0 && is_one_of(token.text, {"||", "==>", ":"});
    });
}

} // namespace

bool attempt_reading(Context& context, const std::function<void()>& step) {
    try {
        return attempt(context.diagnostics, step);
    } catch (const UsesBrokenDefinition&) {
        return false;
    }
}

void ClauseBuilder::add(const Term& term, Parser& parser, ir::Location keyword) {
    if (spans_.empty())
        clause_.location = keyword;
    spans_.push_back(term.span);
    append(term, parser, clause_.formula, {});
    if (auto shape = outline(term, parser.cursor().since(0), context_.excerpts))
        clause_.written.push_back({keyword, std::move(*shape)});
}

ir::Clause ClauseBuilder::finish() {
    if (spans_.empty() || is_abandoned_)
        return {};
    clause_.text.clear();
    for (const Span span : spans_) {
        const std::string text = context_.excerpts.text(span);
        clause_.text += clause_.text.empty() ? "" : " && ";
        clause_.text += spans_.size() > 1 && binds_loosely(span) ? "(" + text + ")" : text;
    }
    clause_.is_precise = is_precise(clause_);
    return std::move(clause_);
}

void ClauseBuilder::append(const Term& term, Parser& parser, ir::Formula& formula, Position position) {
    if (std::holds_alternative<Term::Unknown>(term.node) && position.is_top) {
        clause_.has_unknown = true;
        return;
    }
    match(
        term.node,
        [&](const Term::Conjunction& all) {
            for (const Term& operand : all.operands)
                append(operand, parser, formula, position);
        },
        [&](const Term::Alternative& alternative) {
            Part& part = formula.emplace_back(Part{Part::Choice{alternative.condition}});
            if (can_fail(*alternative.condition))
                number(part, alternative.condition_span, position);
            auto& choice = std::get<Part::Choice>(part.node);
            const Position inside{false, position.shared_conjunct};
            append(alternative.arms[0], parser, choice.if_true, inside);
            if (alternative.arms.size() == 2)
                append(alternative.arms[1], parser, choice.if_false, inside);
        },
        [&](const Term::Each& each) {
            Part& part = formula.emplace_back(Part{Part::Each{each.bound, each.low, each.high}});
            number(part, term.span, position);
            append(each.body[0], parser, std::get<Part::Each>(part.node).body, {false, part.conjunct});
        },
        [&](const Part& part) { number(formula.emplace_back(part), term.span, position); },
        [&](const auto&) {
            number(formula.emplace_back(Part{Part::Pure{parser.condition(term)}}), term.span, position);
        });
}

unsigned ClauseBuilder::new_conjunct(Span span) {
    clause_.conjuncts.push_back({context_.excerpts.location(span), context_.excerpts.text(span)});
    return static_cast<unsigned>(clause_.conjuncts.size() - 1);
}

void ClauseBuilder::number(Part& part, Span span, Position position) {
    part.conjunct = position.shared_conjunct ? *position.shared_conjunct : new_conjunct(span);
    ir::Conjunct& conjunct = clause_.conjuncts[*part.conjunct];
    for_each_operand(part, [&](const ir::Expr& operand) { conjunct.reads_memory |= reads_memory(*operand); });
}

std::vector<const ir::Predicate*> predicates_named(const ir::Formula& formula) {
    std::vector<const ir::Predicate*> named;
    for (const ir::Definition& used : definitions_used(formula))
        if (const auto* predicate = std::get_if<const ir::Predicate*>(&used))
            named.push_back(*predicate);
    return named;
}

const ir::Clause* clause_stated_by(const ir::Instruction& instruction) {
    return match(
        instruction.node, [](const ir::Assert& assertion) { return assertion.site.clause; },
        [](const ir::Fold& fold) { return fold.statement; },
        [](const ir::EnterLoop& entry) { return &entry.loop->invariant; },
        [](const auto&) -> const ir::Clause* { return nullptr; });
}

bool names_memory(const ir::Formula& formula) {
    return any_part(formula, ir::names_memory);
}

bool is_precise(const ir::Clause& clause) {
    return !clause.has_unknown &&
           std::ranges::all_of(predicates_named(clause.formula),
                               [](const ir::Predicate* predicate) { return predicate->body.is_precise; });
}

ir::Framing add_framing(ir::Module& module, const ir::Clause& clause, ir::ObligationKind kind,
                        const std::string& owner) {
    ir::Framing framing;
    for (unsigned index = 0; index < clause.conjuncts.size(); ++index)
        if (const ir::Conjunct& conjunct = clause.conjuncts[index]; conjunct.reads_memory)
            framing.emplace_back(index, module.add({kind, conjunct.location, owner, conjunct.text}));
    return framing;
}

} // namespace gradus::frontend::annotation
