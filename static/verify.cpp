#include "static/verify.h"

#include "static/cache/idle_constants.h"
#include "static/cache/recall.h"
#include "static/closed/closed.h"
#include "static/framing.h"
#include "static/insight.h"
#include "static/keepers.h"
#include "static/runs.h"
#include "static/totality.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/reverse_graph.hpp>

#include <algorithm>

namespace gradus::verifier {
namespace {

/// The accesses of a trusted body have no obligations, so nothing may be concluded from it.
bool is_verified(const ir::Function& function) {
    return function.body && !function.is_trusted;
}

bool has_failure(const Judgement& judgement) {
    return std::ranges::any_of(judgement.verdicts,
                               [](const auto& each) { return each.second.status == ir::Status::Failed; });
}

/// One conjunct has an obligation at each return. A repeat is kept only if the first points to its own.
bool is_repeated_by(const ir::Diagnostic& first, const ir::Diagnostic& next) {
    const bool has_own_place =
        first.id != "unmodelled" &&
        std::ranges::any_of(first.notes, [](const ir::Note& note) { return note.location.file != nullptr; });
    return !has_own_place && first.severity == next.severity && first.location == next.location &&
           first.message == next.message;
}

class ModuleVerifier {
public:
    ModuleVerifier(const ir::Module& module, const Options& options)
        : module_(module), options_(options), facts_{.module = module, .keepers = find_keepers(module)},
          result_{nothing_proved(module)} {
        for (ir::ObligationId id = 0; id < module.obligations.size(); ++id)
            obligations_in_[module.obligations[id].function].push_back(id);
    }

    Result verify() && {
        for (const DefinitionGroup& group : definitions_in_order(module_)) {
            for (const ir::Predicate* predicate : group.predicates) {
                Judgement judgement = judge_framing(*predicate, {&predicate->framing});
                note_unframed(predicate->body, predicate->framing, judgement);
                adopt(std::move(judgement));
            }
            verify_group(group.functions);
        }
        for (const ir::Function& function : module_.functions)
            verify_contract(function);
        if (options_.preview != nullptr)
            options_.preview->begin_bodies(result_);
        verify_bodies();
        std::ranges::stable_sort(result_.diagnostics, {}, [](const ir::Diagnostic& diagnostic) {
            const ir::Location& at = diagnostic.location;
            return std::tuple(at.file != nullptr ? std::string_view(at.file->path) : "", at.line, at.column);
        });
        const auto repeats = std::ranges::unique(result_.diagnostics, is_repeated_by);
        result_.diagnostics.erase(repeats.begin(), repeats.end());
        result_.facts = std::make_shared<ModuleFacts>(std::move(facts_));
        return std::move(result_);
    }

private:
    using CallGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS>;

    [[nodiscard]] bool is_selected(const ir::Function& function) const {
        return !options_.function || *options_.function == function.source_name;
    }

    Judgement judge_framing(const auto& framed, std::initializer_list<const ir::Framing*> framings) const {
        std::vector<ir::ObligationId> obligations;
        for (const ir::Framing* framing : framings)
            for (const auto& [conjunct, obligation] : *framing)
                obligations.push_back(obligation);
        if (obligations.empty())
            return {};
        std::ranges::sort(obligations);
        const auto judge = [&] {
            Findings findings = verify_framing(facts_, framed, options_.strict);
            return Judgement{std::move(findings.verdicts), std::move(findings.diagnostics)};
        };
        return recall(options_.cache, {&framed, obligations, options_.strict}, facts_, judge).judgement;
    }

    void verify_group(Subject::Group group) {
        if (group.empty())
            return;
        const auto judge = [&] {
            Judgement judgement;
            judgement.shown = verify_spec_functions(facts_, group, judgement.diagnostics);
            return judgement;
        };
        Judgement judgement = recall(options_.cache, {group}, facts_, judge).judgement;
        for (const ir::SpecFunction* function : group)
            facts_.spec_functions[function] = judgement.shown;
        adopt(std::move(judgement));
    }

    [[nodiscard]] Recalled judge_body(const ir::Function& function, bool only_looks) const {
        const std::optional<ir::Body> plainer = without_idle_constants(*function.body);
        const Subject::Body body{&function, plainer ? &*plainer : &*function.body};
        Subject subject{.what = body, .is_strict = options_.strict};
        if (const auto found = obligations_in_.find(function.source_name); found != obligations_in_.end())
            subject.obligations = found->second;
        if (only_looks)
            return recall(options_.cache, subject, facts_, nullptr);
        return recall(options_.cache, subject, facts_, [&] {
            Execution run = verify_body(facts_, function, *body.body, options_.strict);
            return Judgement{std::move(run.findings.verdicts), std::move(run.findings.diagnostics),
                             run.is_leak_free, run.disturbs_ambient, run.relies_on_quiet};
        });
    }

    /// An answer counts as reused only if each one before it was too.
    void judge_bodies(std::vector<size_t> pending, std::vector<Recalled>& answers) const {
        if (options_.progress != nullptr)
            options_.progress->expect_functions(pending.size());
        const auto judge = [&](size_t index, bool only_looks) {
            Recalled answer = judge_body(module_.functions[index], only_looks);
            if (only_looks && !answer.is_reused)
                return false;
            if (options_.preview != nullptr)
                options_.preview->finish_body(module_.functions[index], answer.judgement);
            answer.is_reused &= answers[index].is_reused;
            answers[index] = std::move(answer);
            if (options_.progress != nullptr)
                options_.progress->finish_function();
            return true;
        };
        if (options_.preview != nullptr) {
            std::erase_if(pending, [&](size_t index) { return judge(index, true); });
            std::ranges::stable_sort(
                pending, {}, [&](size_t index) { return options_.preview->rank(module_.functions[index]); });
        }
        options_.jobs.for_each(pending.size(), [&](size_t i) { judge(pending[i], false); });
    }

    void adopt(Judgement judgement) {
        for (const auto& [obligation, verdict] : judgement.verdicts)
            result_.verdicts.of_obligation[obligation] = verdict;
        std::ranges::move(judgement.diagnostics, std::back_inserter(result_.diagnostics));
    }

    void verify_contract(const ir::Function& function) {
        const ir::Contract& contract = function.contract;
        Judgement judgement =
            judge_framing(contract, {&contract.precondition_framing, &contract.postcondition_framing});
        note_unframed(contract.precondition, contract.precondition_framing, judgement);
        note_unframed(contract.postcondition, contract.postcondition_framing, judgement);
        if (is_selected(function))
            adopt(std::move(judgement));
    }

    /// One that has failed is left out: the program is rejected, and its uses would only repeat that.
    void note_unframed(const ir::Clause& clause, const ir::Framing& framing, const Judgement& judgement) {
        for (const auto& [conjunct, obligation] : framing) {
            const ir::Status status = judgement.verdicts.at(obligation).status;
            if (status == ir::Status::Checked || (status == ir::Status::Failed && options_.strict))
                facts_.unframed.emplace(&clause, conjunct);
        }
    }

    /// The functions that a search from `starts` reaches, with the starts.
    template <class Graph>
    static std::vector<size_t> closure(const Graph& graph, const std::vector<size_t>& starts) {
        std::vector<size_t> reached;
        std::vector<boost::default_color_type> colours(num_vertices(graph));
        boost::queue<size_t> queue;
        const auto record = boost::write_property(boost::typed_identity_property_map<size_t>(),
                                                  std::back_inserter(reached), boost::on_discover_vertex());
        boost::breadth_first_visit(graph, starts.begin(), starts.end(), queue,
                                   boost::make_bfs_visitor(record), colours.data());
        return reached;
    }

    /// Whether a clause in the body stays checked, and insight may bear on that.
    [[nodiscard]] bool may_gain(const ir::Function& function, const Judgement& judgement) const {
        const auto is_checked_clause = [&](const auto& each) {
            const ir::ObligationKind kind = module_.obligations[each.first].kind;
            return each.second.status == ir::Status::Checked && kind >= ir::ObligationKind::Requires &&
                   kind <= ir::ObligationKind::Unfold;
        };
        const auto is_inert = [&](const ir::Function* callee) { return facts_.inert.contains(callee); };
        return !has_failure(judgement) && std::ranges::any_of(judgement.verdicts, is_checked_clause) &&
               (facts_.sole_owners.contains(&function) ||
                std::ranges::any_of(effects_of(*function.body).callees, is_inert));
    }

    /// Runs over bodies a second time, with insight, and takes only the proofs from that.
    void prove_more(std::vector<size_t> pending, std::vector<Recalled>& answers) {
        std::set<const ir::Function*> leak_free;
        for (size_t index = 0; index < answers.size(); ++index)
            if (answers[index].judgement.is_leak_free && !has_failure(answers[index].judgement))
                leak_free.insert(&module_.functions[index]);
        facts_.inert = find_inert(module_, leak_free);
        facts_.sole_owners = find_sole_owners(module_);
        const std::set<const ir::Function*> served = closed::functions_served(module_, leak_free);
        std::erase_if(pending, [&](size_t index) {
            const ir::Function& function = module_.functions[index];
            return served.contains(&function) || !may_gain(function, answers[index].judgement);
        });
        std::vector<Recalled> again(answers.size(), {.is_reused = true});
        judge_bodies(pending, again);
        for (const size_t index : pending) {
            answers[index].is_reused &= again[index].is_reused;
            // What follows an error is proved on the assumption that it was fixed.
            if (has_failure(again[index].judgement))
                continue;
            for (const auto& [obligation, verdict] : again[index].judgement.verdicts)
                if (verdict.status == ir::Status::Proved)
                    answers[index].judgement.verdicts[obligation] = verdict;
        }
    }

    /// Every function that could be quiet is first taken to be. Where that turns out wrong, the functions
    /// that relied on it are verified again.
    void verify_bodies() {
        const auto& functions = module_.functions;
        std::map<const ir::Function*, size_t> index_of;
        for (const ir::Function& function : functions)
            index_of.emplace(&function, index_of.size());
        CallGraph calls(functions.size());
        std::vector<size_t> selected;
        std::vector<size_t> unquiet;
        for (size_t index = 0; index < functions.size(); ++index) {
            const ir::Function& function = functions[index];
            const Effects effects =
                is_verified(function) ? effects_of(*function.body) : Effects{.calls_unknown = true};
            for (const ir::Function* callee : effects.callees)
                add_edge(index, index_of.at(callee), calls);
            if (effects.calls_unknown || !function.contract.precondition.is_precise)
                unquiet.push_back(index);
            if (is_selected(function))
                selected.push_back(index);
            facts_.quiet.insert(&function);
        }

        std::vector<size_t> pending = closure(calls, selected);
        std::erase_if(pending, [&](size_t index) {
            return !is_verified(functions[index]) ||
                   (!is_selected(functions[index]) && !functions[index].contract.precondition.is_precise);
        });
        const std::vector<size_t> wanted = pending;
        std::vector<Recalled> answers(functions.size(), {.is_reused = true});
        for (bool is_first = true; is_first || !unquiet.empty(); is_first = false) {
            for (const size_t index : closure(boost::make_reverse_graph(calls), std::exchange(unquiet, {})))
                facts_.quiet.erase(&functions[index]);
            judge_bodies(pending, answers);
            pending.clear();
            for (const size_t index : wanted) {
                if (answers[index].judgement.disturbs_ambient && facts_.quiet.contains(&functions[index]))
                    unquiet.push_back(index);
                if (answers[index].judgement.relies_on_quiet)
                    pending.push_back(index);
            }
        }

        if (!options_.strict && !module_.predicates.empty())
            prove_more(selected, answers);
        for (const size_t index : selected) {
            if (!is_verified(functions[index]))
                continue;
            auto& [judgement, is_reused] = answers[index];
            (is_reused ? result_.reused : result_.verified).push_back(&functions[index]);
            if (judgement.is_leak_free && !has_failure(judgement))
                result_.verdicts.leak_free.insert(&functions[index]);
            adopt(std::move(judgement));
        }
    }

    const ir::Module& module_;
    const Options& options_;
    ModuleFacts facts_;
    Result result_;
    std::unordered_map<std::string_view, std::vector<ir::ObligationId>> obligations_in_; ///< By function.
};

} // namespace

Result verify(const ir::Module& module, const Options& options) {
    return ModuleVerifier(module, options).verify();
}

} // namespace gradus::verifier
