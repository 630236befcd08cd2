// Clauses as C statements, one for each conjunct that is evaluated.
#pragma once

#include "instrument/formula_expression.h"

#include <span>

namespace gradus::instrument {

/// Who answers for a failure: the site of a check, which stops the program, or a conjunct of a definition,
/// which returns 0 to its caller.
struct Blame {
    std::string site; ///< From `site`.
    std::string note; ///< From `note`, if there is no site.
};

/// Writes a test of `condition`. Its report shows the variables and the reads in `operands`.
void write_test(Code& out, FormulaPrinter& printer, const Term& condition, const Blame& blame,
                const std::vector<ir::Expr>& operands);

/// Writes the parts of a formula. What they name joins `gradus_walk`, if the selection has a walk.
class ClauseWriter {
public:
    ClauseWriter(Code& out, FormulaPrinter& printer, const Selection& selection,
                 std::function<Blame(unsigned)> blame)
        : out_(out), printer_(printer), selection_(selection), blame_(std::move(blame)) {}
    virtual ~ClauseWriter() = default;

    /// May write an instance that the formula ends with in another way, and then gives true. It is told
    /// whether the way there has named any memory.
    std::function<bool(const ir::Part&, bool has_named_memory)> write_last;
    /// Whether a read of a place that an earlier `acc` has named may go untested.
    bool trusts_owned_places = true;

    void write(const ir::Formula& formula, bool is_last = true);

protected:
    virtual void test(const ir::Part& part, const Term& condition, std::vector<ir::Expr> operands);
    /// `following` are the parts after it in the same conjunction.
    virtual void write_access(const ir::Part& part, std::span<const ir::Part> following);
    virtual void write_freeable(const ir::Part& part, std::span<const ir::Part> following);
    virtual void write_instance(const ir::Part& part, bool is_last);
    /// May take an instance as holding while the parts `following` it are written, so that it comes last.
    virtual bool postpones(const ir::Part&, std::span<const ir::Part>) { return false; }
    virtual Term claim(const Term& bytes, bool is_loan);
    virtual Term claim_instance(const ir::Part& part);
    virtual void write_repeated(const std::string& head, const std::function<void()>& write_body);
    /// Its address, its stride and its count.
    std::vector<std::string> block_of(const ir::Part::Freeable& freeable);
    [[nodiscard]] bool is_evaluated(const ir::Part& part) const;

    Code& out_;
    FormulaPrinter& printer_;
    const Selection& selection_;

private:
    void write_part(const ir::Part& part, std::span<const ir::Part> following, bool is_last);
    void write_pure(const ir::Part& part, const ir::Expr& condition);
    void write_choice(const ir::Part& part, const ir::Part::Choice& choice, bool is_last);
    void write_nested(const ir::Formula& formula, bool is_last);
    void test_bounds(const ir::Part& part, const Binder& binder);
    void write_loop(const Binder& binder, bool is_swept, const std::function<void()>& write_body);
    Term bytes_of(const ir::Region& region);
    void remember(const ir::Part& part);

    std::function<Blame(unsigned)> blame_;
    bool has_named_memory_ = false;
    unsigned regions_ = 0;
    unsigned ranges_ = 0;
};

} // namespace gradus::instrument
