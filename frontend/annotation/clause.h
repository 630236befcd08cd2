#pragma once

#include "frontend/annotation/parser.h"
#include "ir/traversal.h"

namespace gradus::frontend::annotation {

/// Runs a step of reading, and reports the error that ends it, if any. True if it ran to its end.
bool attempt_reading(Context& context, const std::function<void()>& step);

/// Joins formulas into one Clause, and numbers their conjuncts.
class ClauseBuilder {
public:
    explicit ClauseBuilder(Context& context) : context_(context) {}

    /// Adds what `parser` made of the formula after the keyword at `keyword`.
    void add(const Term& term, Parser& parser, ir::Location keyword);
    /// Notes a formula that could not be read, which makes the whole clause `?`.
    void abandon() { is_abandoned_ = true; }
    /// `?` if nothing was added. Its precision counts on that of the predicates, as they stand.
    ir::Clause finish();

private:
    struct Position {
        bool is_top = true;
        std::optional<unsigned> shared_conjunct; ///< Under a `\forall`.
    };

    void append(const Term& term, Parser& parser, ir::Formula& formula, Position position);
    unsigned new_conjunct(Span span);
    void number(ir::Part& part, Span span, Position position);

    Context& context_;
    ir::Clause clause_{.has_unknown = false};
    std::vector<Span> spans_;
    bool is_abandoned_ = false;
};

/// With repeats, and with those of `unfolding`.
std::vector<const ir::Predicate*> predicates_named(const ir::Formula& formula);

/// The assertion, the instance of a `fold` or an `unfold`, or the invariant of a loop that is entered; or
/// null.
const ir::Clause* clause_stated_by(const ir::Instruction& instruction);

/// Whether it has an `acc`, a loan, a `freeable`, or an instance of a predicate that touches memory.
bool names_memory(const ir::Formula& formula);

bool is_precise(const ir::Clause& clause);

/// Adds an obligation for each conjunct that reads memory.
ir::Framing add_framing(ir::Module& module, const ir::Clause& clause, ir::ObligationKind kind,
                        const std::string& owner);

} // namespace gradus::frontend::annotation
