#include "static/inspect/wants.h"

#include "ir/overloaded.h"
#include "ir/print.h"
#include "static/inspect/holdings.h"
#include "static/inspect/knowledge.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::inspect {
namespace {

constexpr size_t longest_want = 160;
constexpr size_t searched_fact_limit = 100;

bool may_hold(const verifier::Chunk& chunk, const verifier::Bytes& wanted) {
    const auto is_base = [&](Term start) {
        return !start.constant() && verifier::is_offset_from(wanted.start, start);
    };
    if (const auto* instance = std::get_if<verifier::Folded>(&chunk.resource))
        return !is_timeless(chunk.resource) && instance->family == nullptr && !instance->arguments.empty() &&
               instance->predicate->is_recursive && is_base(instance->arguments.front());
    const auto* held = std::get_if<verifier::Bytes>(&chunk.resource);
    return held != nullptr && is_base(held->start) && !are_plainly_disjoint(*held, wanted);
}

class WantFinder {
public:
    WantFinder(const Run& run, const Miss& miss, const Names& names)
        : run_(run), context_(run.context), miss_(miss), failure_(miss.failure), names_(names) {}

    std::vector<Want> find(const verifier::Heap& named) && {
        if (!failure_.is_read_in_formula)
            add_own_conjunct();
        if (!failure_.missing) {
            add_condition(!failure_.violation);
        } else if (const auto* bytes = std::get_if<verifier::Bytes>(&*failure_.missing)) {
            add_bounds(*bytes);
            // To name memory twice would prove the access only by making the clause harder to meet.
            if (std::ranges::none_of(named,
                                     [&](const verifier::Chunk& chunk) { return may_hold(chunk, *bytes); })) {
                add_resource(*bytes);
                add_whole_array(*bytes);
            }
        } else {
            add_resource(*failure_.missing);
        }
        return std::move(wants_);
    }

private:
    /// Code that tests a pointer for NULL is meant to be given one, so a want of that pointer must allow it.
    [[nodiscard]] std::string guarded(std::string text) const {
        size_t count = 0;
        for (const verifier::Fact* fact = failure_.path.last();
             fact != nullptr && ++count <= searched_fact_limit; fact = fact->previous) {
            const Expr test =
                fact->kind == verifier::Fact::Kind::Decision ? names_.spell(fact->term) : nullptr;
            const auto* comparison = test ? std::get_if<ir::Expression::Binary>(&test->node) : nullptr;
            if (comparison == nullptr || comparison->op != ir::BinaryOp::NotEqual ||
                !comparison->left->type->is_pointer() || infer::constant_in(comparison->right) == nullptr)
                continue;
            const auto is_tested = [&](Term part) { return part == atom_of(fact->term)->operands[0]; };
            const auto* bytes = failure_.missing ? std::get_if<verifier::Bytes>(&*failure_.missing) : nullptr;
            if (!text.empty() && bytes != nullptr && infer::has_part(bytes->start, is_tested))
                return fmt::format("{} ==> {}", to_string(*test), text);
        }
        return text;
    }

    void add(Want want) {
        want = {guarded(std::move(want.text)), want.owns, guarded(std::move(want.as_loan))};
        if (!want.text.empty() && want.text.size() <= longest_want && is_fully_named(want.text) &&
            want.text.find("\\result") == std::string::npos &&
            std::ranges::count(wants_, want.text, &Want::text) == 0)
            wants_.push_back(std::move(want));
    }

    /// Leaves out the conjuncts that hold already.
    void add_condition(Term condition) {
        Expr whole;
        for (const Term conjunct : conjuncts_in(condition)) {
            if (context_.find(!conjunct, verifier::Depth::Glance).is_impossible())
                continue;
            const Expr spelled = names_.spell(conjunct);
            if (!spelled || infer::constant_in(spelled) != nullptr)
                return;
            whole = whole ? infer::binary(ir::BinaryOp::And, whole, spelled) : spelled;
        }
        if (whole)
            add({to_string(*whole)});
    }

    void add_resource(const verifier::Resource& resource) {
        const auto joined = [&](bool is_loan) {
            return conjunction_of(conjuncts_for(resource, names_, is_loan));
        };
        std::string text = joined(false);
        if (const auto* right = std::get_if<verifier::Right>(&resource); right != nullptr && !text.empty())
            add({"acc(" + to_string(*names_.bases_of(right->block).front().object) + ") && " + text, true});
        add({std::move(text), true, failure_.need == verifier::Need::Read ? joined(true) : ""});
    }

    /// For memory that is held under a condition, or of which the access may leave the bounds.
    void add_bounds(const verifier::Bytes& wanted) {
        const std::vector<Names::Base> bases = names_.bases_of(wanted.start);
        for (const verifier::Chunk& chunk : verifier::Heap(context_.state.heap)) {
            const auto* held = std::get_if<verifier::Bytes>(&chunk.resource);
            const auto* instance = std::get_if<verifier::Folded>(&chunk.resource);
            if (held != nullptr && verifier::is_offset_from(wanted.start, held->start)) {
                const Term offset = wanted.start - held->start;
                add_condition(chunk.guard && context_.terms.number(0) <= offset &&
                              offset + wanted.size <= held->size);
            } else if (instance != nullptr && !bases.empty() &&
                       std::ranges::count(instance->arguments, bases[0].address) > 0) {
                add_condition(!equal(bases[0].address, 0));
            }
        }
    }

    /// For an element whose index stays below something that has a name.
    void add_whole_array(const verifier::Bytes& wanted) {
        for (const Names::Base& base : names_.bases_of(wanted.start)) {
            const Term offset = wanted.start - base.address;
            for (const Names::Named& limit : names_.named) {
                if (offset.constant() || !limit.expression->type->is_integral())
                    continue;
                const Term is_within = offset + wanted.size <= limit.value * base.pointer->type->stride();
                if (!context_.find(!is_within, verifier::Depth::Glance).is_impossible())
                    continue;
                const std::string range = range_text(base.pointer, "0", to_string(*limit.expression));
                add({"acc(" + range + ")", true,
                     failure_.need == verifier::Need::Read ? "readable(" + range + ")" : ""});
                return;
            }
        }
    }

    /// The conjunct that failed, with the arguments for the parameters of a callee.
    void add_own_conjunct() {
        const ir::Instruction* instruction = miss_.moment.instruction;
        if (instruction == nullptr)
            return;
        const auto* call = std::get_if<ir::Call>(&instruction->node);
        const ir::ClauseSite site = match(
            instruction->node, [](const ir::Assert& each) { return each.site; },
            [](const ir::EnterLoop& each) { return each.site; },
            [](const ir::Call& each) {
                return each.contract != nullptr
                           ? ir::ClauseSite{&each.contract->precondition, each.first_precondition}
                           : ir::ClauseSite();
            },
            [](const auto&) { return ir::ClauseSite(); });
        if (site.clause == nullptr)
            return;
        bool has_names = true;
        const auto translate = [&](Expr expression) {
            for (size_t i = 0;
                 call != nullptr && i < std::min(call->contract->parameters.size(), call->arguments.size());
                 ++i)
                expression = infer::substitute(expression, call->contract->parameters[i],
                                               run_.forms.of(call->arguments[i]));
            expression = infer::rewrite(expression, [&](const Expr& part) { return in_names(part); });
            has_names &= names_.is_in_scope(expression);
            return expression;
        };
        for_each_part(site.clause->formula, [&](const ir::Part& part) {
            if (!part.conjunct || site.first + *part.conjunct != miss_.obligation)
                return;
            std::string text = conjunct_text(part, translate);
            if (has_names)
                add({std::move(text), names_memory(part) && !is_loan(part)});
        });
    }

    /// For a local that the names lack, what it equals.
    [[nodiscard]] Expr in_names(const Expr& part) const {
        const ir::Variable* variable = infer::variable_in(part);
        if (variable == nullptr || variable->is_memory() || names_.is_in_scope(part))
            return nullptr;
        const verifier::Value* value = context_.state.variables.find(context_.slot(variable));
        return value != nullptr && !value->term.is_null() ? names_.spell(value->term, *variable->type)
                                                          : nullptr;
    }

    const Run& run_;
    verifier::Context& context_;
    const Miss& miss_;
    const verifier::Failure& failure_;
    const Names& names_;
    std::vector<Want> wants_;
};

} // namespace

std::vector<Want> wants_of(const Run& run, const Miss& miss, const Names& names,
                           const verifier::Heap& named) {
    return WantFinder(run, miss, names).find(named);
}

} // namespace gradus::inspect
