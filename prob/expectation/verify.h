// The verifier of HeyVL.
#pragma once

#include "ir/diagnostic.h"
#include "prob/expectation/encode.h"
#include "prob/expectation/relevance.h"

namespace gradus::heyvl {

/// For the reader.
std::vector<const RuleSyntax*> rule_syntaxes();

enum class Finding {
    Proved,
    Refuted,  ///< The claim is false.
    Unproved, ///< Only this proof fails.
    Undecided,
};

/// Of a procedure's claim, or of a side condition.
struct Judgement {
    std::string description;
    Location location;
    Finding finding = Finding::Undecided;
    /// An error, unless it is proved or another judgement tells why not.
    std::optional<ir::Diagnostic> diagnostic;
    Premises premises;
    std::string detail; ///< The part of that error that says what broke.
};

struct Verdict {
    std::vector<Judgement> judgements; ///< The claim comes first. It is proved only if all the others are.
    std::vector<const Procedure*> callees; ///< It rests on their contracts.
};

enum class Effort { Quick, Full };

class Verifier {
public:
    explicit Verifier(const Program& program) : program_(program), encoded_(program) {}

    /// It must have a body. Several threads may do this at once.
    [[nodiscard]] Verdict verify(const Procedure& procedure, Effort effort = Effort::Full) const;

    /// Values for these constants, which have the type Int, that may make the procedure's claim verify.
    [[nodiscard]] std::optional<std::vector<Rational>> solve_for(const std::vector<const Function*>& unknowns,
                                                                 const Procedure& procedure) const;

private:
    const Program& program_;
    EncodedProgram encoded_;
};

} // namespace gradus::heyvl
