// Asking Z3. It is told little at first, and more each time that its model turns out to be wrong.
#include "static/prover.h"

#include "static/smt/definition.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// For one query, in Z3's resource units.
unsigned query_budget(Stakes stakes, bool is_exact, bool has_given_up) {
    if (stakes == Stakes::Error)
        return is_exact ? 400'000 : 2'000'000;
    return has_given_up ? 8'000 : 40'000;
}

/// Z3 does not count the building of a model, which takes about this many units for each term.
constexpr uint64_t model_units_per_term = 2;
/// Evaluating a term in a model takes about one unit, and evaluating a fact this many.
constexpr uint64_t units_per_fact = 4;

bool meets_all(const smt::Model& model, std::span<const Term> facts) {
    return std::ranges::all_of(facts, [&](Term fact) { return model.meets(fact); });
}

} // namespace

struct Prover::Question {
    /// Adds those that are new, and gives whether there was one.
    bool tell(std::span<const Term> more) {
        const size_t before = lemmas.size();
        for (const Term lemma : more) {
            if (lemma_ids.insert(lemma->id).second) {
                lemmas.push_back(lemma);
                facts.push_back(lemma);
            }
        }
        return lemmas.size() > before;
    }

    Path path;
    Stakes stakes;
    Depth depth;
    Refinement refinement;
    std::vector<Term> facts;  ///< The condition, the path without its reserves, and then the lemmas.
    std::vector<Term> lemmas; ///< Reserve facts that a model broke, and what holds in every model.
    std::unordered_set<uint32_t> lemma_ids;
    bool is_exact = false;
    ModelPtr last_model;
};

void Prover::move_solver_to(Session& session, const Path& path) {
    if (!session.linear)
        session.linear = std::make_unique<smt::Solver>(smt::Solver::Theory::Linear);
    std::vector<const Fact*>& scopes = session.scopes;
    const Fact* shared = scopes.empty() ? nullptr : common_ancestor(scopes.back(), path.last());
    unsigned stale = 0;
    for (; !scopes.empty() && (shared == nullptr || scopes.back()->depth > shared->depth); ++stale)
        scopes.pop_back();
    session.linear->pop(stale);

    std::vector<const Fact*> missing;
    const Fact* asserted = scopes.empty() ? nullptr : scopes.back();
    for (const Fact* fact = path.last(); fact != asserted; fact = fact->previous)
        missing.push_back(fact);
    // A scope starts at each decision, since that is where the next path will part from this one.
    for (auto next = missing.rbegin(); next != missing.rend(); ++next) {
        const Fact* fact = *next;
        if (next == missing.rbegin() || fact->kind == Fact::Kind::Decision) {
            session.linear->push();
            scopes.push_back(fact);
        }
        scopes.back() = fact;
        if (fact->kind != Fact::Kind::Reserve || called_up_.contains(fact->term->id))
            session.linear->add(fact->term);
    }
}

std::vector<Term> Prover::reserves_broken_by(const smt::Model& model, const Path& path) const {
    std::vector<Term> broken;
    std::ranges::copy_if(axioms_, std::back_inserter(broken),
                         [&](Term axiom) { return !model.meets(axiom); });
    for (const Fact* fact = path.last(); fact != nullptr; fact = fact->previous)
        if (const Term term = fact->kind == Fact::Kind::Reserve ? fact->broken_by(model) : Term();
            !term.is_null())
            broken.push_back(term);
    return broken;
}

Answer Prover::check(smt::Solver& solver, const Question& question) {
    const Answer answer = solver.check(query_budget(question.stakes, question.is_exact, has_given_up_));
    has_given_up_ |= answer == Answer::Unknown && !question.is_exact;
    spend(question.stakes, solver.newly_spent());
    if (answer == Answer::Satisfiable) {
        // Up to two models are now compared with every reserve fact.
        spend(question.stakes, model_units_per_term * solver.terms_in_scope().size() +
                                   2 * question.path.deferred_facts() +
                                   2 * units_per_fact * (axioms_.size() + depth_of(question.path.last())));
    }
    return answer;
}

/// Whether the model, or one like it that then replaces it, meets all that the solver was told and the
/// reserve facts too. If not, the question is told of the reserve facts that it breaks.
bool Prover::admit(const smt::Solver& solver, smt::Model& found, Question& question) {
    smt::Model apart = found.with_addresses_apart(solver.terms_in_scope());
    for (const smt::Model* model : {&apart, &found}) {
        const bool is_consistent = meets_all(*model, question.facts);
        if (!is_consistent && model == &apart)
            continue;
        const std::vector<Term> broken = reserves_broken_by(*model, question.path);
        if (broken.empty() && is_consistent) {
            if (model == &apart)
                found = std::move(apart);
            return true;
        }
        for (const Term reserve : broken)
            called_up_.insert(reserve->id);
        if (question.tell(broken))
            break;
    }
    return false;
}

/// The model without what it claims of quantifiers and functions, if it still meets everything.
ModelPtr Prover::confirm(const smt::Model& claimed, Question& question) {
    smt::Model model = question.refinement.without_claims(claimed);
    if (meets_all(model, question.facts) && reserves_broken_by(model, question.path).empty())
        return remember(std::move(model), question.path);
    spend(question.stakes, model.evaluations());
    question.last_model = std::make_shared<smt::Model>(claimed);
    return nullptr;
}

/// Gives nothing if the solver's theory is too weak for the question.
std::optional<Finding> Prover::pursue(smt::Solver& solver, Question& question) {
    Refinement& refinement = question.refinement;
    for (size_t told = 0; !has_spent_budget(question.stakes);) {
        for (; told < question.lemmas.size(); ++told)
            solver.add(question.lemmas[told]);
        std::optional<smt::SolverScope> limited;
        if (!refinement.limits().empty())
            limited.emplace(solver);
        for (const Term limit : refinement.limits())
            solver.add(limit);
        const Answer answer = check(solver, question);
        if (answer == Answer::Unsatisfiable && !limited)
            return Finding{answer};
        if (answer == Answer::Unsatisfiable && refinement.widen())
            continue;
        if (answer != Answer::Satisfiable)
            break;

        smt::Model model = solver.model();
        const bool is_admitted = admit(solver, model, question);
        if (told < question.lemmas.size())
            continue;
        refinement.observe(model, question.facts);
        if (const ModelPtr confirmed = is_admitted ? confirm(model, question) : nullptr)
            return Finding{Answer::Satisfiable, confirmed};
        if (question.depth == Depth::Glance && is_admitted && refinement.has_work())
            return Finding{Answer::Unknown, question.last_model, true};
        std::vector<Term> lemmas = refinement.lemmas_against(model);
        const bool is_miscalculated =
            !is_admitted || model.is_wrong_about_arithmetic(solver.terms_in_scope());
        if (is_miscalculated)
            std::ranges::copy_if(product_lemmas(solver.terms_in_scope()), std::back_inserter(lemmas),
                                 [&](Term lemma) { return !model.holds(lemma); });
        spend(question.stakes, model.evaluations());
        if (question.tell(lemmas))
            continue;
        if (is_miscalculated)
            return std::nullopt;
        if (!refinement.narrow(model) && !question.tell(refinement.positional_lemmas(model)) &&
            !refinement.widen())
            break;
    }
    return Finding{Answer::Unknown, question.last_model};
}

Finding Prover::solve(const Path& path, Term condition, Stakes stakes, Depth depth) {
    Session& session = sessions_.at(open_questions_);
    const bool is_outermost = open_questions_ == 0;
    Question question{path,
                      stakes,
                      depth,
                      Refinement(path, definitions, is_outermost, stakes == Stakes::Error),
                      {condition}};
    for (const Fact* fact = path.last(); fact != nullptr; fact = fact->previous)
        if (fact->kind != Fact::Kind::Reserve)
            question.facts.push_back(fact->term);

    ++open_questions_;
    move_solver_to(session, path);
    std::optional<Finding> finding;
    {
        const smt::SolverScope scope(*session.linear);
        session.linear->add(condition);
        finding = pursue(*session.linear, question);
    }
    for (const Term lemma : question.lemmas)
        if (called_up_.contains(lemma->id))
            session.linear->add(lemma);
    if (!finding)
        finding = solve_exactly(session, question);
    --open_questions_;
    return std::move(*finding);
}

Finding Prover::solve_exactly(Session& session, Question& question) {
    if (!is_thorough && question.stakes == Stakes::Check)
        return {.model = question.last_model, .was_asked = false};
    if (!session.exact)
        session.exact = std::make_unique<smt::Solver>(smt::Solver::Theory::Exact);
    const smt::SolverScope scope(*session.exact);
    for (const Term fact : std::span(question.facts).first(question.facts.size() - question.lemmas.size()))
        session.exact->add(fact);
    question.is_exact = true;
    return pursue(*session.exact, question).value_or(Finding{Answer::Unknown, question.last_model});
}

} // namespace gradus::verifier
