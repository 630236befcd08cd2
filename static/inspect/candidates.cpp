#include "static/inspect/candidates.h"

#include "ir/print.h"
#include "static/infer/expressions.h"
#include "static/infer/survey.h"
#include "static/inspect/clause_edits.h"
#include "static/inspect/conjuncts.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::inspect {
namespace {

using ir::Expr;
using SiteKind = infer::Site::Kind;

constexpr size_t tried_want_limit = 4;

/// The `acc`s that reading the expression takes, in order.
void add_reads(const Expr& expression, const ir::Expression::Quantifier* around, Texts& needed) {
    if (std::holds_alternative<ir::Expression::Old>(expression->node))
        return;
    const auto* quantifier = std::get_if<ir::Expression::Quantifier>(&expression->node);
    for_each_operand(*expression, [&](const Expr& operand) {
        add_reads(operand, quantifier != nullptr ? quantifier : around, needed);
    });
    const auto* read = std::get_if<ir::Expression::Read>(&expression->node);
    if (read == nullptr || !read->place->is_memory())
        return;
    std::string region = to_string(*read->place);
    const auto* pointee = std::get_if<ir::Place::Pointee>(&read->place->node);
    const auto* sum =
        pointee != nullptr ? std::get_if<ir::Expression::Binary>(&pointee->pointer->node) : nullptr;
    if (around != nullptr && sum != nullptr &&
        infer::variable_in(ir::unconverted(sum->right)) == around->bound)
        region = range_text(sum->left, to_string(*around->low), to_string(*around->high));
    if (const std::string conjunct = "acc(" + region + ")"; std::ranges::count(needed, conjunct) == 0)
        needed.push_back(conjunct);
}

bool has_conjunct(const ir::Clause& clause, const std::string& text) {
    return std::ranges::count(clause.conjuncts, text, &ir::Conjunct::text) > 0;
}

class CandidateFinder {
public:
    CandidateFinder(const Verified& verified, const std::string& function)
        : verified_(verified), module_(verified.module), function_(find_body(module_, function)),
          editor_(module_) {}

    std::vector<Alternatives> find(const Complaints& complaints) && {
        const Inspection inspection = function_ != nullptr && !complaints.obligations.empty()
                                          ? inspect(verified_, *function_, complaints.obligations, {})
                                          : Inspection();
        for (const ir::ObligationId id : complaints.obligations) {
            obligation_ = id;
            cause_ = module_.obligations[id].location;
            if (const auto account = inspection.accounts.find(id); account != inspection.accounts.end())
                add_for_body(account->second);
            else
                add_for_framing(id);
        }
        for (const ir::Location& leak :
             function_ != nullptr ? complaints.leaks : std::vector<ir::Location>()) {
            obligation_.reset();
            cause_ = leak;
            add_for_leak(leak);
        }
        return std::move(found_);
    }

private:
    void begin_choice() { found_.emplace_back(); }

    /// `candidate` says what kind it is. It is dropped if one of its parts has no place.
    void offer(Candidate candidate, std::string title, const std::vector<Edits>& parts) {
        if (std::ranges::any_of(parts, &Edits::empty))
            return;
        candidate.obligation = obligation_;
        candidate.fix = {.title = std::move(title), .cause = cause_};
        for (const Edits& part : parts)
            candidate.fix.edits.insert(candidate.fix.edits.end(), part.begin(), part.end());
        found_.back().push_back(std::move(candidate));
    }

    void offer_loosening(const ir::Clause& clause, std::string_view keyword, std::string_view name) {
        if (!clause.is_precise || verified_.is_strict)
            return;
        begin_choice();
        const Fix fix = editor_.loosen(clause, keyword, name);
        offer({.is_weakening = true}, fix.title + (obligation_ ? ", to check this at run time" : ""),
              {fix.edits});
    }

    [[nodiscard]] infer::Site site(SiteKind kind) const { return {function_->source_name, kind}; }

    [[nodiscard]] infer::Site loop_site(ir::BlockId head) const {
        const std::vector<ir::BlockId> heads = infer::loop_heads(*function_->body);
        return {function_->source_name, SiteKind::Invariant,
                static_cast<size_t>(std::ranges::find(heads, head) - heads.begin())};
    }

    Edits add(const infer::Site& where, const std::string& conjunct) {
        return editor_.add(*function_, where, conjunct);
    }

    /// What a function is given and does not hand back is lost.
    void offer_with_return(const std::string& title, const std::vector<Edits>& parts, const Want& want,
                           std::string_view also = " and 'ensures'") {
        const ir::Clause& postcondition = function_->contract.postcondition;
        if (want.owns && postcondition.is_precise && !has_conjunct(postcondition, want.text)) {
            std::vector<Edits> more = parts;
            more.push_back(add(site(SiteKind::Ensures), want.text));
            offer({.minds_leaks = true}, title + std::string(also), more);
        }
        offer({}, title, parts);
    }

    void add_for_body(const Account& account) {
        const auto likeliest = [](const std::vector<Want>& wants) {
            return std::span(wants).first(std::min(wants.size(), tried_want_limit));
        };
        const infer::Site precondition = site(SiteKind::Requires);
        if (!account.loops.empty()) {
            begin_choice();
            for (const Want& want : likeliest(account.in_loop)) {
                std::vector<Edits> parts = {add(loop_site(account.loops.front()), want.text)};
                offer({}, fmt::format("Add '{}' to the loop's invariant", want.text), parts);
                // Each loop around it must have the memory to hand on, and so must the function.
                for (const ir::BlockId head : std::span(account.loops).subspan(1))
                    if (clause_at(*function_, loop_site(head)).is_precise)
                        parts.push_back(add(loop_site(head), want.text));
                const std::string title =
                    fmt::format("Add '{}' to the {}", want.text,
                                parts.size() > 1 ? "invariants of the loops" : "invariant");
                if (parts.size() > 1)
                    offer({}, title, parts);
                parts.push_back(add(precondition, want.text));
                if (std::ranges::count(account.on_entry, want.text, &Want::text) > 0)
                    offer_with_return(title + ", and to 'requires'", parts, want);
            }
        }
        begin_choice();
        for (const Want& want : likeliest(account.on_entry))
            offer_with_return(fmt::format("Add '{}' to 'requires'", want.text),
                              {add(precondition, want.text)}, want);
        begin_choice();
        for (const Want& want : likeliest(account.on_entry))
            if (!want.as_loan.empty())
                offer({.is_loan = true}, fmt::format("Add '{}' to 'requires'", want.as_loan),
                      {add(precondition, want.as_loan)});
        if (account.is_write)
            add_for_loans();

        if (verified_.result.verdicts.of_obligation[*obligation_].status != ir::Status::Failed)
            return;
        if (!account.loops.empty())
            offer_loosening(clause_at(*function_, loop_site(account.loops.front())), "loop_invariant",
                            "the loop's invariant");
        offer_loosening(function_->contract.precondition, "requires", "'requires'");
    }

    void add_for_loans() {
        begin_choice();
        const ir::Clause& clause = function_->contract.precondition;
        for (const ir::Part& part : clause.formula) {
            if (!is_loan(part))
                continue;
            ir::Part owned = part;
            std::visit(
                [](auto& node) {
                    if constexpr (requires { node.is_loan; })
                        node.is_loan = false;
                },
                owned.node);
            const ir::Conjunct& loan = clause.conjuncts[*part.conjunct];
            const std::string text = conjunct_text(owned, std::identity());
            offer_with_return(fmt::format("Put '{}' for '{}' in 'requires'", text, loan.text),
                              {{{loan.location, text}}}, {text, true}, ", and add it to 'ensures'");
        }
    }

    void add_for_framing(ir::ObligationId id) {
        const auto consider = [&](const ir::Clause& clause, const ir::Framing& framing,
                                  std::string_view keyword) {
            const auto framed = std::ranges::find(framing, id, &ir::Framing::value_type::second);
            if (framed == framing.end())
                return;
            Texts needed;
            for_each_part(clause.formula, [&](const ir::Part& part) {
                if (part.conjunct == framed->first)
                    for_each_operand(part, [&](const Expr& operand) { add_reads(operand, nullptr, needed); });
            });
            std::erase_if(needed, [&](const std::string& each) {
                return std::ranges::count(std::span(clause.conjuncts).first(framed->first), each,
                                          &ir::Conjunct::text) > 0;
            });
            ir::Location place = clause.conjuncts[framed->first].location;
            place.width = 0;
            begin_choice();
            // Those that come first may be held already, under another name.
            for (; !needed.empty(); needed.erase(needed.begin())) {
                const std::string text = conjunction_of(needed);
                offer({}, fmt::format("Add '{}' before it", text), {{{place, text + " && "}}});
            }
            if (!keyword.empty())
                offer_loosening(clause, keyword, fmt::format("'{}'", keyword));
        };
        for (const ir::Predicate& predicate : module_.predicates)
            consider(predicate.body, predicate.framing, "");
        for (const ir::Function& function : module_.functions) {
            consider(function.contract.precondition, function.contract.precondition_framing, "requires");
            consider(function.contract.postcondition, function.contract.postcondition_framing, "ensures");
        }
    }

    void add_for_leak(const ir::Location& place) {
        const ir::Contract& contract = function_->contract;
        Texts given;
        for (const ir::Part& part : contract.precondition.formula)
            if (part.conjunct && names_memory(part) && !is_loan(part))
                given.push_back(contract.precondition.conjuncts[*part.conjunct].text);
        const std::optional<Situation> situation = inspect(verified_, *function_, {}, place).situation;
        begin_choice();
        for (Texts conjuncts : {given, situation ? situation->returnable : Texts()}) {
            std::erase_if(conjuncts, [&](const std::string& each) {
                return has_conjunct(contract.postcondition, each) || !is_fully_named(each);
            });
            for (std::string& each : conjuncts)
                each = conjuncts.size() > 1 && infer::binds_loosely(each) ? fmt::format("({})", each) : each;
            if (const std::string text = conjunction_of(conjuncts); !text.empty())
                offer({.minds_leaks = true}, fmt::format("Add '{}' to 'ensures'", text),
                      {add(site(SiteKind::Ensures), text)});
        }
        offer_loosening(contract.postcondition, "ensures", "'ensures'");
    }

    const Verified& verified_;
    const ir::Module& module_;
    const ir::Function* function_; ///< Null for a predicate or a prototype.
    ClauseEditor editor_;
    std::optional<ir::ObligationId> obligation_; ///< Of the complaint in hand.
    ir::Location cause_;                         ///< Likewise.
    std::vector<Alternatives> found_;
};

} // namespace

std::vector<Alternatives> candidates_for(const Verified& verified, const std::string& function,
                                         const Complaints& complaints) {
    return CandidateFinder(verified, function).find(complaints);
}

} // namespace gradus::inspect
