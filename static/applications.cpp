#include "static/applications.h"

#include "static/evaluate.h"
#include "static/sameness.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// The operands of an application that come before its arguments: the function and the site.
constexpr size_t leading_operands = 2;
/// Of a table of values, and of a computation with constants.
constexpr size_t row_limit = 128;
constexpr unsigned point_depth_limit = 200;
constexpr unsigned constant_bit_limit = 4096;

ir::Clause instance_of_parameters(const ir::Predicate& predicate) {
    ir::Instance instance{&predicate};
    for (const ir::Variable* parameter : predicate.parameters)
        instance.arguments.push_back(value_of(parameter));
    return {.formula = {{ir::Part::Holds{std::move(instance)}, 0}},
            .conjuncts = {{predicate.location, predicate.name}},
            .has_unknown = false,
            .is_precise = predicate.body.is_precise};
}

/// Evaluation on a path of its own, which leaves the present one as it is.
class Aside {
public:
    explicit Aside(Context& context)
        : context_(context), path_(std::exchange(context.state.path, Path(context.arena))),
          is_doomed_(std::exchange(context.state.is_doomed, context.terms.truth(false))),
          open_unfoldings_(std::exchange(context.open_unfoldings, 0)) {}
    Aside(const Aside&) = delete;
    Aside& operator=(const Aside&) = delete;
    ~Aside() {
        context_.state.path = std::move(path_);
        context_.state.is_doomed = is_doomed_;
        context_.open_unfoldings = open_unfoldings_;
    }

private:
    Context& context_;
    Path path_;
    Term is_doomed_;
    unsigned open_unfoldings_;
};

} // namespace

Applications& applications_of(Context& context) {
    if (!context.applications) {
        context.applications = std::make_shared<Applications>(context);
        context.prover.definitions = context.applications.get();
    }
    return *context.applications;
}

const ir::Predicate& Applications::precondition(const ir::SpecFunction& function) {
    const auto [known, is_new] = preconditions_.try_emplace(&function);
    ir::Predicate& predicate = known->second;
    if (is_new) {
        predicate = {function.name, function.location, function.parameters,
                     function.counted != nullptr ? instance_of_parameters(*function.counted)
                                                 : function.precondition};
        predicate.touches_memory = any_part(predicate.body.formula, ir::names_memory);
    }
    return predicate;
}

const Applications::Names& Applications::names_of(const ir::SpecFunction& function) {
    const auto [known, is_new] = names_.try_emplace(&function);
    if (is_new) {
        const smt::BinderScope closed(context_.terms, {});
        const std::optional<Integer> least = context_.facts.spec_functions.at(&function).least_value;
        known->second = {context_.terms.function(intersection(range_of(*function.result), {least, {}}),
                                                 {.is_defined = true}),
                         context_.terms.function({0, 1}), sites_.size()};
        sites_.push_back({&function, context_.contents.snapshot()});
    }
    return known->second;
}

Term Applications::apply(const ir::SpecFunction& function, const Folded& call, Term guard) {
    const Names& names = names_of(function);
    size_t site = names.shared_site;
    if (call.predicate->touches_memory) {
        site = sites_.size();
        sites_.push_back({&function, call.snapshot, context_.terms.open_binders});
    }
    std::vector<Term> operands = {context_.terms.number(site)};
    operands.insert(operands.end(), call.arguments.begin(), call.arguments.end());
    operands.insert(operands.end(), sites_[site].binders.begin(), sites_[site].binders.end());
    const Term application = smt::apply(names.value, operands);
    if (application->op != smt::Op::Apply) // Its type has one value that is large enough.
        return application;
    if (!call.predicate->touches_memory && is_point(application))
        if (const Term value = constant_value(application); !value.is_null())
            return value;
    depths_.try_emplace(application->id, open_depth_ ? *open_depth_ + (guard.is_true() ? 0 : 1) : 0);
    context_.assume(implies(guard, is_evaluated(application)));
    return application;
}

const Applications::Site& Applications::site_of(Term application) const {
    return sites_[application->operands[1]->constant.convert_to<size_t>()];
}

Folded Applications::call_of(Term application) {
    const Site& site = site_of(application);
    const std::span<const Term> operands = smt::ground_operands(application).subspan(leading_operands - 1);
    const size_t count = site.function->parameters.size();
    smt::Replacements replacements;
    for (size_t i = 0; i < site.binders.size(); ++i)
        if (operands[count + i] != site.binders[i])
            replacements.emplace_back(site.binders[i], operands[count + i]);
    return {&precondition(*site.function),
            {operands.begin(), operands.begin() + static_cast<long>(count)},
            context_.contents.substituted(site.snapshot, replacements)};
}

Term Applications::is_evaluated(Term application) {
    const Term flag =
        smt::apply(names_.at(site_of(application).function).is_evaluated, smt::ground_operands(application));
    return context_.terms.number(0) < flag;
}

Term Applications::evaluate_body(Term application) {
    Heap nothing;
    Evaluator evaluator(context_, {.heap = &nothing, .is_assumed = true}, context_.terms.truth(true));
    const Term value = evaluator.inside(call_of(application), *site_of(application).function->body).term;
    context_.assume(evaluator.is_defined());
    return value;
}

/// Of a function that reads no memory, applied to constants, if it has a value there.
Term Applications::constant_value(Term point) {
    if (open_points_ == point_depth_limit || !constant_values_.try_emplace(point->id).second)
        return constant_values_.contains(point->id) ? constant_values_.at(point->id) : Term();
    const Aside aside(context_);
    ++open_points_;
    const Term value = evaluate_body(point);
    --open_points_;
    const bool is_known = value.constant() && point->bounds.contains(*value.constant()) &&
                          msb(abs(*value.constant()) + 1) < constant_bit_limit;
    return constant_values_[point->id] = is_known ? value : Term();
}

Term Applications::table(Term application, const Path& path) {
    if (precondition(*site_of(application).function).touches_memory)
        return {};
    std::vector<std::vector<Term>> rows = {{}};
    for (const Term operand : smt::ground_operands(application)) {
        const Interval values = path.bounds(operand);
        if (!values.is_bounded() || (*values.high - *values.low + 1) * rows.size() > row_limit)
            return {};
        for (const std::vector<Term>& row : std::exchange(rows, {}))
            for (Integer value = *values.low; value <= *values.high; ++value)
                rows.emplace_back(row).push_back(context_.terms.number(value));
    }
    std::vector<Term> entries;
    for (const std::vector<Term>& row : rows) {
        const Term value = constant_value(smt::apply(application->operands[0], row));
        if (value.is_null())
            continue;
        Term is_row = context_.terms.truth(true);
        for (size_t i = 0; i < row.size(); ++i)
            is_row = is_row && equal(application->operands[i + 1], row[i]);
        entries.push_back(implies(is_row, equal(application, value)));
    }
    return implies(is_evaluated(application), context_.terms.all_of(entries));
}

unsigned Applications::depth(Term application) const {
    const auto known = depths_.find(application->id);
    return known != depths_.end() ? known->second : 0;
}

/// What is made up for an application must be able to differ with any binder that is left in it.
std::vector<Term> Applications::binders_around(std::initializer_list<Term> applications) const {
    std::vector<Term> binders = context_.terms.open_binders;
    for (const Term application : applications)
        for (const Term binder : site_of(application).binders)
            if (mentions(application, binder) && std::ranges::find(binders, binder) == binders.end())
                binders.push_back(binder);
    return binders;
}

Term Applications::unfolding(Term application) {
    if (const auto known = unfoldings_.find(application->id); known != unfoldings_.end())
        return known->second;
    const Aside aside(context_);
    const smt::BinderScope scope(context_.terms, binders_around({application}));
    open_depth_ = depth(application);
    const Term value = evaluate_body(application);
    open_depth_.reset();
    const Term facts = context_.state.path.assumed_since(Path(context_.arena), context_.terms);
    return unfoldings_[application->id] =
               implies(is_evaluated(application), facts && equal(application, value));
}

Term Applications::congruence(Term a, Term b, const smt::Model& model) {
    std::vector<Term> premises = {is_evaluated(a), is_evaluated(b)};
    for (size_t i = 0; i < site_of(a).function->parameters.size(); ++i) {
        premises.push_back(equal(a->operands[leading_operands + i], b->operands[leading_operands + i]));
        if (!model.holds(premises.back()))
            return {};
    }
    const smt::BinderScope scope(context_.terms, binders_around({a, b}));
    Term& same = samenesses_[std::minmax(a->id, b->id)];
    if (same.is_null())
        same = have_same_contents(context_, *call_of(a).snapshot, *call_of(b).snapshot,
                                  precondition(*site_of(a).function));
    premises.push_back(same);
    return implies(context_.terms.all_of(premises), equal(a, b));
}

} // namespace gradus::verifier
