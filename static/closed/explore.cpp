#include "static/closed/explore.h"

#include "ir/overloaded.h"
#include "ir/queries.h"

#include <algorithm>

namespace gradus::verifier::closed {
namespace {

constexpr size_t most_paths = 512;
constexpr size_t most_effort = 4'000'000;
constexpr size_t most_opened_at_once = 4;

bool is_checked(const ir::ClauseSite& site, const ir::Verdicts& verdicts) {
    return std::ranges::any_of(
        std::span(verdicts.of_obligation).subspan(site.first, site.clause->conjuncts.size()),
        [](const ir::Verdict& verdict) { return verdict.status != ir::Status::Proved; });
}

Values values_of(const std::vector<const ir::Variable*>& parameters, const std::vector<Term>& arguments) {
    Values values;
    for (size_t i = 0; i < parameters.size(); ++i)
        values[parameters[i]] = arguments.at(i);
    return values;
}

class Explorer {
public:
    Explorer(const Study& study, const ir::Function& function)
        : study_(study), terms_(study.terms), function_(function), body_(*function.body) {
        for (const ir::Block& block : body_.blocks)
            for (const ir::Instruction& instruction : block.instructions)
                std::ranges::copy(assigned_variables(instruction), std::inserter(assigned_, assigned_.end()));
    }

    Findings explore() && {
        for (const ir::BlockId start : starts_) {
            start_ = {&function_, start};
            begin_paths();
            while (!pending_.empty() && findings_.is_complete) {
                Path path = std::move(pending_.back());
                pending_.pop_back();
                follow(path);
            }
        }
        return std::move(findings_);
    }

private:
    struct Path {
        ir::BlockId block;
        Knowledge known;
        Values values;
        ir::Way way;
    };

    void begin_paths() {
        Path path{start_.second, Knowledge(terms_)};
        const std::vector<const ir::Variable*>& outer = function_.contract.parameters;
        for (size_t i = 0; i < outer.size(); ++i)
            if (path.block == 0 || !assigned_.contains(body_.parameters[i]))
                path.values[outer[i]] = terms_.initial(body_.parameters[i]);
        if (path.block == 0)
            path.known.assume(function_.contract.precondition.formula, path.values);
        else if (const auto loop = loop_at_.find(path.block); loop != loop_at_.end())
            path.known.assume(loop->second->invariant.formula, path.values);
        pending_.push_back(path);
        if (const Claims& guesses = study_.plan.guesses[start_]; !guesses.empty()) {
            for (const Term guess : guesses)
                path.known.assume_instance(guess);
            path.way.insert(ir::briefed);
            pending_.push_back(std::move(path));
        }
    }

    void follow(Path& path) {
        const ir::BlockId id = path.block;
        const ir::Block& block = body_.blocks[id];
        path.way.insert(id);
        effort_ += path.way.size() + path.values.size() + path.known.size();
        for (const ir::Instruction& instruction : block.instructions) {
            effort_ += 1 + path.known.size();
            if (effort_ > most_effort)
                break;
            execute(path, instruction);
        }
        findings_.is_complete = effort_ <= most_effort && paths_ <= most_paths;
        if (const auto* exit = std::get_if<ir::Return>(&block.terminator.node))
            leave(path, *exit);
        const auto* branch = std::get_if<ir::Branch>(&block.terminator.node);
        const std::vector<ir::BlockId> targets = successors(block.terminator);
        for (size_t i = 0; i < targets.size() && findings_.is_complete; ++i) {
            Path next = path;
            next.block = targets[i];
            if (branch != nullptr) {
                const Literal condition = next.known.truth(branch->condition, next.values);
                next.known.assume(i == 0 ? condition : !condition);
            }
            if (next.known.is_contradictory())
                continue;
            paths_ += i > 0 ? 1 : 0;
            if (starts_.contains(next.block))
                arrive(next, {&function_, next.block}, next.values, findings_.jumps[id]);
            else
                pending_.push_back(std::move(next));
        }
    }

    void execute(Path& path, const ir::Instruction& instruction) {
        Knowledge& known = path.known;
        const auto reach = [&](const ir::FieldOf& place) {
            const Term record = known.value(place.record, path.values);
            known.assume(terms_.truth(record));
            return record;
        };
        match(
            instruction.node,
            [&](const ir::Assign& assign) {
                const Term value = known.value(assign.value, path.values);
                if (const std::optional<ir::FieldOf> target = field_of(*assign.target)) {
                    const Term record = reach(*target);
                    known.versions.raise(target->field.name);
                    known.assume({value, terms_.read(target->field.name, record, known.versions), true});
                } else {
                    path.values[assign.target->root()] = value;
                }
            },
            [&](const ir::Load& load) {
                const ir::FieldOf source = *field_of(*load.source);
                path.values[load.result] = terms_.read(source.field.name, reach(source), known.versions);
            },
            [&](const ir::Arithmetic& step) {
                const Term left = known.value(step.left, path.values);
                const Term right = known.value(step.right, path.values);
                const bool is_exact = step.op == ir::BinaryOp::Add || step.op == ir::BinaryOp::Subtract;
                path.values[step.result] = is_exact ? terms_.binary(step.op, left, right) : terms_.fresh();
            },
            [&](const ir::BeginLifetime& begin) { path.values[begin.variable] = terms_.fresh(); },
            [&](const ir::Allocate& allocate) {
                known.assume(terms_.truth(path.values[allocate.result] = terms_.fresh()));
            },
            [&](const ir::Call& each) { call(path, each); },
            [&](const ir::Fold& fold) {
                const Term instance = terms_.instance(fold.instance, path.values, known.versions);
                if (!is_shallow(path, fold.body, terms_.parameters_of(instance)))
                    wish_for(path, instance);
                known.assume_instance(instance);
            },
            [&]<class Other>(const Other& other) {
                if constexpr (requires { other.site; })
                    check(path, other.site, path.values);
            });
    }

    void call(Path& path, const ir::Call& call) {
        const Term result = terms_.fresh();
        if (const ir::Function& callee = *call.callee; callee.body) {
            std::vector<Term> arguments;
            arguments.reserve(call.arguments.size());
            for (const ir::Expr& argument : call.arguments)
                arguments.push_back(path.known.value(argument, path.values));
            Values outer = values_of(callee.contract.parameters, arguments);
            Values inner = values_of(callee.body->parameters, arguments);
            outer[callee.contract.result] = inner[nullptr] = result;

            check(path, {&callee.contract.precondition, call.first_precondition}, outer);
            arrive(path, {&callee, 0}, inner, findings_.calls[&call]);
            for (const std::string_view field : study_.survey.writes.at(&callee))
                path.known.versions.raise(field);
            path.known.assume(callee.contract.postcondition.formula, outer);
            for (const Term promise : study_.plan.promises[&callee])
                path.known.assume_instance(meaning(path, promise, inner));
        }
        if (call.result != nullptr)
            path.values[call.result] = result;
    }

    void leave(Path& path, const ir::Return& exit) {
        const Term result = exit.value ? path.known.value(exit.value, path.values) : terms_.fresh();
        path.values[function_.contract.result] = path.values[nullptr] = result;
        check(path, {&function_.contract.postcondition, exit.first_postcondition}, path.values);
        if (path.known.is_contradictory())
            return;
        for (const Term promise : study_.plan.promises[&function_])
            if (!path.known.holds(meaning(path, promise, path.values)))
                findings_.broken_promises.insert(promise);

        const auto keep_parameter = [&](Term term) {
            return is_parameter(term) && !assigned_.contains(variable_in(term)) ? std::optional(term)
                                                                                : std::nullopt;
        };
        const auto name_result = [&](Term term) {
            return path.known.decide({term, result, true}) == true ? std::optional(terms_.initial(nullptr))
                                                                   : keep_parameter(term);
        };
        for (const Term instance : path.known.stated_instances())
            for (const Terms::Replacer& replace : {Terms::Replacer(keep_parameter), {name_result}})
                if (const auto promise = terms_.translate(instance, replace, path.known.versions, {});
                    promise && terms_.traits_of(instance).is_deep)
                    findings_.wishes.promises[&function_].insert(*promise);
    }

    /// Null unless the term is an Initial.
    [[nodiscard]] const ir::Variable* variable_in(Term term) const {
        const auto* variable = std::get_if<const ir::Variable*>(&terms_[term].subject);
        return variable != nullptr ? *variable : nullptr;
    }

    [[nodiscard]] bool is_parameter(Term term) const {
        return std::ranges::count(body_.parameters, variable_in(term)) > 0;
    }

    /// Of a guess or a promise, here and now.
    Term meaning(const Path& path, Term claim, const Values& values) {
        const auto replace = [&](Term term) -> std::optional<Term> {
            if (terms_[term].kind != TermNode::Kind::Initial)
                return std::nullopt;
            const auto found = values.find(variable_in(term));
            return found != values.end() ? found->second : term;
        };
        return *terms_.translate(claim, replace, {}, path.known.versions);
    }

    /// The instance becomes a guess for the start, if it means the same there.
    void wish_for(const Path& path, Term instance) {
        const auto keep = [&](Term term) {
            const bool is_set = start_.second == 0 ? is_parameter(term) : variable_in(term) != nullptr;
            return is_set ? std::optional(term) : std::nullopt;
        };
        if (!path.way.contains(ir::briefed) && terms_.traits_of(instance).is_deep &&
            terms_.translate(instance, keep, {}, {}))
            findings_.wishes.guesses[start_].insert(instance);
    }

    void arrive(Path& path, const Start& start, const Values& values, Tally& tally) {
        const bool is_cycle = start == start_;
        Claims* renewed = is_cycle ? &findings_.renewed[start] : nullptr;
        bool are_all_proved = true;
        for (const Term guess : study_.plan.guesses[start]) {
            const Term instance = meaning(path, guess, values);
            if (!path.known.holds(instance)) {
                are_all_proved = false;
                wish_for(path, instance);
                continue;
            }
            if (is_cycle)
                renewed->insert(guess);
            if (!is_cycle || !path.way.contains(ir::briefed))
                findings_.founded[start].insert(guess);
        }
        (are_all_proved ? tally.proved : tally.unproved).push_back(path.way);
    }

    void check(Path& path, const ir::ClauseSite& site, const Values& values) {
        if (!is_shallow(path, site, values))
            ir::for_each_part(site.clause->formula, [&](const ir::Part& part) {
                if (const auto* holds = std::get_if<ir::Part::Holds>(&part.node))
                    wish_for(path, terms_.instance(holds->instance, values, path.known.versions));
            });
        path.known.assume(site.clause->formula, values);
    }

    /// Whether the site needs no walk on this path, or is no concern of this pass.
    bool is_shallow(const Path& path, const ir::ClauseSite& site, const Values& values) {
        if (!study_.survey.full_owners.contains(&function_) || !is_checked(site, study_.verdicts))
            return true;
        Tally& tally = findings_.sites.try_emplace(site.first, site.clause, Tally()).first->second.second;
        Parts opened = study_.plan.opened[site.first];
        const auto try_it = [&] {
            return prove_shallow(terms_, path.known, {site, values, study_.verdicts}, opened, effort_);
        };
        Attempt attempt = can_be_shallow(*site.clause) ? try_it() : Attempt();
        (attempt.is_proved ? tally.proved : tally.unproved).push_back(path.way);
        for (size_t i = 0; i < most_opened_at_once && !attempt.is_proved && attempt.suspect != nullptr; ++i) {
            opened.insert(attempt.suspect);
            attempt = try_it();
        }
        if (attempt.is_proved)
            findings_.wishes.opened[site.first].merge(opened);
        return attempt.is_proved;
    }

    const Study& study_;
    Terms& terms_;
    const ir::Function& function_;
    const ir::Body& body_;
    const std::set<ir::BlockId> starts_ = starts_of(body_);
    const std::map<ir::BlockId, const ir::Loop*> loop_at_ = loops_by_head(body_);
    std::set<const ir::Variable*> assigned_;

    Start start_;
    std::vector<Path> pending_;
    size_t paths_ = 0, effort_ = 0;
    Findings findings_;
};

} // namespace

Findings explore(const Study& study, const ir::Function& function) {
    return Explorer(study, function).explore();
}

std::set<ir::BlockId> starts_of(const ir::Body& body) {
    std::set<ir::BlockId> starts = {0};
    for (ir::BlockId id = 0; id < body.blocks.size(); ++id)
        for (const ir::BlockId target : successors(body.blocks[id].terminator))
            if (target <= id)
                starts.insert(target);
    return starts;
}

} // namespace gradus::verifier::closed
