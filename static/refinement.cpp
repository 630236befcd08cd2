#include "static/refinement.h"

#include "static/smt/relevance.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

struct Level {
    unsigned generations; ///< Of reads that are matched.
    unsigned depth;       ///< To which applications are unfolded.
    unsigned span;        ///< Of the ranges in a counterexample.
    size_t lemmas;        ///< In all, up to and with this level.
};

constexpr std::array<Level, 5> levels = {
    {{2, 1, 2, 120}, {3, 2, 4, 240}, {4, 4, 16, 320}, {6, 8, 128, 400}, {8, 16, 4096, 480}}};
constexpr size_t quick_level_count = 3;
constexpr size_t unfolded_limit = 200;

bool is_defined_application(Term term) {
    return term->traits.is_defined;
}

} // namespace

Refinement::Refinement(Path path, Definitions* definitions, bool may_unfold, bool is_thorough)
    : path_(std::move(path)), definitions_(definitions), may_unfold_(may_unfold),
      level_count_(!may_unfold   ? 1
                   : is_thorough ? levels.size()
                                 : quick_level_count) {}

void Refinement::observe(smt::Model& model, std::span<const Term> facts) {
    if (std::ranges::none_of(facts, [](Term fact) { return fact->needs_instances; }))
        return;
    for (; stamped_ < facts.size(); ++stamped_)
        matcher_.stamp(facts[stamped_], 0);
    relevant_ = relevant_unknowns(model, facts);
    model.extend_from(relevant_);
}

smt::Model Refinement::without_claims(const smt::Model& model) const {
    std::vector<Term> settled;
    for (const auto& [application, lemma] : unfolded_)
        if (!lemma->traits.is_approximate && model.holds(definitions_->is_evaluated(application)))
            settled.push_back(application);
    return model.without_claims(settled);
}

void Refinement::add_definitions(const smt::Model& model, std::vector<Term>& lemmas) {
    std::vector<Term> applications;
    std::ranges::copy_if(relevant_, std::back_inserter(applications), is_defined_application);
    for (auto next = applications.begin(); next != applications.end(); ++next) {
        const Term application = *next;
        for (const Term other : std::span(applications.begin(), next))
            if (other->operands[0] == application->operands[0] &&
                model.value(other) != model.value(application))
                if (const Term lemma = definitions_->congruence(other, application, model); !lemma.is_null())
                    lemmas.push_back(lemma);
        if (definitions_->depth(application) < levels.at(level_).depth)
            unfold(application, lemmas);
        if (const Term table = level_ > 0 ? definitions_->table(application, path_) : Term();
            !table.is_null() && !model.holds(table))
            lemmas.push_back(table);
    }
}

bool Refinement::is_unfolded(Term application) const {
    return std::ranges::find(unfolded_, application, &std::pair<Term, Term>::first) != unfolded_.end();
}

void Refinement::unfold(Term application, std::vector<Term>& lemmas) {
    if (!may_unfold_ || unfolded_.size() >= unfolded_limit || is_unfolded(application))
        return;
    const Term lemma = definitions_->unfolding(application);
    unfolded_.emplace_back(application, lemma);
    lemmas.push_back(lemma);
}

std::vector<Term> Refinement::counted(std::vector<Term> lemmas) {
    made_ += lemmas.size();
    return lemmas;
}

std::vector<Term> Refinement::lemmas_against(const smt::Model& model) {
    if (made_ >= levels.at(level_).lemmas)
        return {};
    std::vector<Term> lemmas = matcher_.matched_instances(model, relevant_, levels.at(level_).generations);
    add_definitions(model, lemmas);
    return counted(std::move(lemmas));
}

std::vector<Term> Refinement::positional_lemmas(const smt::Model& model) {
    if (made_ >= levels.at(level_).lemmas)
        return {};
    return counted(matcher_.positional_instances(model, relevant_));
}

bool Refinement::narrow(const smt::Model& model) {
    const size_t before = limits_.size();
    const auto add = [&](Term limit) {
        if (!model.holds(limit) && std::ranges::find(limits_, limit) == limits_.end())
            limits_.push_back(limit);
    };
    for (const Term term : relevant_) {
        if (term->op == smt::Op::First) {
            // A range of a fixed, modest length can be run through as it is.
            const std::optional<Integer> length = distance(term->operands[1], term->operands[0]);
            if (!length || *length > levels.back().span)
                add(term <= term->operands[0] + levels.at(level_).span);
        } else if (is_defined_application(term) && !is_unfolded(term)) {
            add(!definitions_->is_evaluated(term));
        }
    }
    return made_ < levels.at(level_).lemmas && limits_.size() > before;
}

bool Refinement::widen() {
    limits_.clear();
    if (level_ + 1 == level_count_)
        return false;
    ++level_;
    return true;
}

} // namespace gradus::verifier
