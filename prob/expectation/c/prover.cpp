#include "prob/expectation/c/prover.h"

#include "frontend/heyvl/reader.h"
#include "prob/expectation/c/text.h"
#include "prob/expectation/verify.h"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

namespace gradus::bounds {
namespace {

using heyvl::Effort;
using heyvl::Finding;

constexpr std::array unrollings = {8U, 32U, 128U};
/// An inferred invariant's coefficients are multiples of one of these.
constexpr std::array denominators = {1, 60};

std::unique_ptr<heyvl::Program> read_generated(const ir::SourceFile& file) {
    ir::Diagnostics errors;
    auto program = heyvl::read_program(file, heyvl::rule_syntaxes(), errors);
    if (program == nullptr)
        throw Untranslatable{"this code (" + errors.at(0).message + ")"};
    return program;
}

/// In the C code's terms: with its names, and without the variables that the translation adds.
ir::Note in_terms_of_c(ir::Note note) {
    static const std::regex added(R"((^|, )(\w+'|t'\d+) = [^,]*)"), element(R"('at(\d+))"),
        suffix(R"('\d+|^, )");
    note.message = std::regex_replace(
        std::regex_replace(std::regex_replace(note.message, added, ""), element, "[$1]"), suffix, "");
    return note;
}

class Prover {
public:
    Prover(const Subject& subject, const Claim& claim, bool may_use_bounds)
        : subject_(subject), claim_(claim), bound_(*claim.bound),
          uses_bounds_(may_use_bounds && bound_.is_upper), proof_{{claim}} {}

    Proof run() && {
        std::optional<heyvl::Judgement> broken;
        try {
            broken = follow_annotations();
            for (const unsigned passes : unrollings)
                if (proof_.is_settled || !unroll(passes, !broken))
                    break;
            if (!proof_.is_settled && !broken && bound_.is_upper)
                infer_invariant();
        } catch (const Untranslatable& refusal) {
            proof_.why_not = "proofs do not cover " + refusal.what;
        }
        if (!proof_.is_settled && broken)
            fail("is not proved by its 'loop_expectation'", *broken);
        return std::move(proof_);
    }

private:
    /// The first judgement that is no proof, if any, preferring a side condition to the claim that it spoils.
    heyvl::Judgement judge(const std::string& text, Effort effort) {
        last_text_ = text;
        if (proof_.settlement.heyvl.empty())
            proof_.settlement.heyvl = text;
        const ir::SourceFile file{"", text};
        const auto program = read_generated(file);
        const heyvl::Verifier verifier(*program);
        for (const heyvl::Procedure& procedure : program->procedures)
            for (heyvl::Judgement& judgement : verifier.verify(procedure, effort).judgements)
                if (judgement.diagnostic) {
                    if (procedure.name != "bound")
                        judgement.detail = procedure.name == "limit"
                                               ? "the bound is negative"
                                               : "the quantity or a cost may be negative";
                    return std::move(judgement);
                }
        return {.finding = Finding::Proved};
    }

    void fail(std::string_view verdict, const heyvl::Judgement& judgement) {
        static const std::regex precondition("the precondition");
        ir::Diagnostic error{
            .id = "expectation",
            .location = bound_.text.location,
            .message = fmt::format("{} {}: {}", name_of(bound_), verdict,
                                   std::regex_replace(judgement.detail, precondition, "the bound"))};
        const auto state =
            std::ranges::find(judgement.diagnostic->notes, ir::Note::Kind::Counterexample, &ir::Note::kind);
        if (state != judgement.diagnostic->notes.end())
            if (ir::Note note = in_terms_of_c(*state); !note.message.empty())
                error.notes.push_back(std::move(note));
        proof_.settlement.diagnostics.push_back(std::move(error));
        proof_.is_settled = true;
    }

    /// Takes a proof or a refutation, if the routine departs from the function only in the other direction.
    void conclude(const Routine& routine, const heyvl::Judgement& judgement, const std::string& how) {
        const bool is_weaker = bound_.is_upper ? routine.is_under : routine.is_over;
        const bool is_stronger =
            (bound_.is_upper ? routine.is_over : routine.is_under) || !routine.precondition.is_complete;
        // What a cut leaves out might be negative.
        if (judgement.finding == Finding::Proved && !is_weaker &&
            !(routine.is_under && routine.may_be_negative)) {
            proof_.is_settled = true;
            proof_.settlement.status = ir::Status::Proved;
            proof_.assumed = routine.assumed;
            if (!how.empty())
                proof_.settlement.diagnostics.push_back(
                    {ir::Severity::Remark, "expectation", bound_.text.location,
                     fmt::format("{} is proved {}", name_of(bound_), how)});
        } else if (judgement.finding == Finding::Refuted && !is_stronger) {
            fail("is false", judgement);
        }
        if (proof_.is_settled)
            proof_.settlement.heyvl = last_text_;
    }

    /// Gives the failure of a proof that the user has spelled out.
    std::optional<heyvl::Judgement> follow_annotations() {
        const Routine routine = routine_of(subject_, claim_, {uses_bounds_});
        const Text text(routine, claim_);
        unsigned passes = 1;
        Integer step;
        bool is_spelled_out = !text.heads().empty() && !routine.is_under;
        for (const Piece::Head* head : text.heads()) {
            if (head->source == nullptr)
                return std::nullopt;
            if (!bound_.is_upper && !head->source->rank) {
                proof_.why_not = "a lower bound needs 'loop_expectation \\stopping(...)'";
                return std::nullopt;
            }
            passes = std::max(passes, head->source->passes);
            if (head->source->step)
                step = std::max(step, std::get<ir::Expression::Constant>(head->source->step->node).value);
            is_spelled_out &= !head->is_shared;
        }
        const auto written = [](const Piece::Head& head) { return Text::as_expectation(head.expectation); };
        const heyvl::Judgement judgement = judge(
            bound_.is_upper ? text.by_induction(passes, written) : text.by_stopping(step), Effort::Full);
        conclude(routine, judgement, "");
        if (judgement.finding == Finding::Undecided)
            proof_.settlement.diagnostics.push_back(
                {ir::Severity::Warning, "undecided", bound_.text.location,
                 fmt::format("the solver gave up on {}", name_of(bound_))});
        return is_spelled_out && judgement.finding == Finding::Unproved ? std::optional(judgement)
                                                                        : std::nullopt;
    }

    /// False if more passes would not help.
    bool unroll(unsigned passes, bool may_prove) {
        bool may_help = false;
        for (const bool is_from_below : {true, false}) {
            if (proof_.is_settled || (is_from_below != bound_.is_upper && !may_prove))
                continue;
            const Routine routine = routine_of(
                subject_, claim_, {uses_bounds_ && !is_from_below, is_from_below ? passes / 2 : 0});
            const Text text(routine, claim_);
            if (is_from_below ? routine.is_over : routine.is_under)
                continue;
            const bool is_within_one =
                bound_.is_probability && routine.assumed.empty() && !routine.may_be_negative;
            const heyvl::Judgement judgement = judge(text.by_unrolling(passes, is_from_below   ? "0"
                                                                               : is_within_one ? "1"
                                                                                               : "∞"),
                                                     Effort::Quick);
            conclude(routine, judgement, "by unrolling");
            may_help |=
                judgement.finding != Finding::Undecided && (!text.heads().empty() || routine.is_under);
        }
        return may_help;
    }

    void infer_invariant() {
        const Routine routine = routine_of(subject_, claim_, {uses_bounds_});
        const Text text(routine, claim_);
        for (const int denominator : denominators)
            for (const bool excludes_negatives : {false, true})
                if (!proof_.is_settled && !routine.is_under && !text.heads().empty())
                    fit_linear_invariant(routine, text, denominator, excludes_negatives);
    }

    /// Each head gets a linear function of the variables in scope. What is found is then verified like any
    /// other.
    void fit_linear_invariant(const Routine& routine, const Text& text, int denominator,
                              bool excludes_negatives) {
        std::vector<std::string> coefficients;
        size_t next = 0;
        const auto linear = [&](const Piece::Head& head) {
            std::string sum = coefficients.at(next++), signs = "true";
            for (const std::string& variable : head.variables) {
                sum += fmt::format(" + {} * {}", coefficients.at(next++), variable);
                signs += fmt::format(" && {} >= 0", variable);
            }
            return fmt::format("ite({}, {}, ∞)", excludes_negatives ? signs : "true",
                               Text::as_expectation(fmt::format("real({}) / {}", sum, denominator)));
        };
        std::vector<std::string> unknowns;
        for (const Piece::Head* head : text.heads())
            for (size_t i = 0; i <= head->variables.size(); ++i)
                coefficients.push_back(unknowns.emplace_back(fmt::format("k'of{}", unknowns.size())) + "()");

        const ir::SourceFile file{"", text.by_induction(1, linear, unknowns)};
        const auto program = read_generated(file);
        std::vector<const heyvl::Function*> functions;
        for (size_t i = program->functions.size() - unknowns.size(); i < program->functions.size(); ++i)
            functions.push_back(&program->functions[i]);
        const auto values = heyvl::Verifier(*program).solve_for(functions, program->procedures[0]);
        if (!values)
            return;
        std::ranges::transform(*values, coefficients.begin(),
                               [](const Rational& value) { return numeral(Integer(value.get_str())); });
        next = 0;
        conclude(routine, judge(text.by_induction(1, linear), Effort::Quick),
                 "with an inferred linear invariant");
    }

    const Subject& subject_;
    Claim claim_;
    const ir::Bound& bound_;
    bool uses_bounds_;
    Proof proof_;
    std::string last_text_;
};

} // namespace

Proof prove(const Subject& subject, const Claim& claim, bool may_use_bounds) {
    return Prover(subject, claim, may_use_bounds).run();
}

} // namespace gradus::bounds
