#include "static/closed/knowledge.h"

#include "ir/overloaded.h"
#include "ir/queries.h"

#include <algorithm>

namespace gradus::verifier::closed {
namespace {

/// Past these, no more bodies are opened, and the oldest facts are forgotten.
constexpr size_t most_shown_at_once = 128;
constexpr size_t most_showings = 24;
constexpr size_t most_implications = 256;

bool have_common(const Fields& first, const Fields& second) {
    return std::ranges::find_first_of(first, second) != first.end();
}

} // namespace

Region Knowledge::region_of(const ir::Part::Access& access, const Values& values) {
    const ir::FieldOf place = field_of(access);
    return {.fields = {place.field.name}, .records = Records{value(place.record, values)}};
}

Region Knowledge::region_of(Term instance) {
    const Traits& traits = terms_->traits_of(instance);
    Region region{instance, traits.named};
    if (const std::optional<Traversal>& traversal = traits.traversal) {
        const std::vector<Term>& arguments = (*terms_)[instance].operands;
        region.records = {arguments[traversal->cursor],
                          traversal->stop ? arguments[*traversal->stop] : terms_->zero()};
        for (const std::string_view link : traversal->links)
            region.records->links.emplace(link, versions.of(link));
    }
    return region;
}

void Knowledge::assume(Literal literal) {
    equalities_.assume(literal);
    settle();
}

void Knowledge::assume(const ir::Formula& formula, const Values& values) {
    Showing showing;
    add(showing, formula, values, {});
    keep(std::move(showing));
}

void Knowledge::assume_instance(Term instance) {
    Showing showing;
    add_instance(showing, instance, {});
    keep(std::move(showing));
}

void Knowledge::add(Showing& showing, const ir::Formula& formula, const Values& values,
                    const Nesting& nesting) {
    const auto add_arm = [&](const ir::Formula& arm, Literal condition) {
        Nesting inside = nesting;
        inside.guard.push_back(condition);
        if (decide(condition) != false)
            add(showing, arm, values, inside);
    };
    for (const ir::Part& part : formula) {
        match(
            part.node,
            [&](const ir::Part::Pure& pure) {
                implications_.emplace_back(nesting.guard, truth(pure.condition, values));
            },
            [&](const ir::Part::Access& access) {
                showing.push_back({region_of(access, values), nesting.guard, showing.size() + 1});
                implications_.emplace_back(nesting.guard, terms_->truth(showing.back().region.records->root));
            },
            [&](const ir::Part::Holds& holds) {
                add_instance(showing, terms_->instance(holds.instance, values, versions), nesting);
            },
            [&](const ir::Part::Choice& choice) {
                const Literal condition = truth(choice.condition, values);
                add_arm(choice.if_true, condition);
                add_arm(choice.if_false, !condition);
            },
            [](const auto&) {});
    }
}

/// With its body, as far as one level of recursion.
void Knowledge::add_instance(Showing& showing, Term instance, const Nesting& nesting) {
    const ir::Predicate& predicate = terms_->predicate_of(instance);
    const size_t index = showing.size();
    showing.push_back({region_of(instance), nesting.guard, 0, !nesting.is_in_predicate});
    if (index < most_shown_at_once && !(predicate.is_recursive && nesting.is_in_recursive))
        add(showing, predicate.body.formula, terms_->parameters_of(instance),
            {nesting.guard, true, nesting.is_in_recursive || predicate.is_recursive});
    showing[index].end = showing.size();
}

void Knowledge::keep(Showing showing) {
    if (!showing.empty())
        showings_.push_back(std::make_shared<const Showing>(std::move(showing)));
    settle();
    if (showings_.size() > most_showings)
        showings_.erase(showings_.begin());
    if (implications_.size() > most_implications)
        implications_.erase(implications_.begin(), implications_.end() - most_implications);
}

void Knowledge::settle() {
    const auto is_used_up = [&](const std::pair<Guard, Literal>& implication) {
        for (const Literal& condition : implication.first)
            if (const std::optional<bool> is_true = decide(condition); is_true != true)
                return is_true.has_value();
        equalities_.assume(implication.second);
        return true;
    };
    while (std::erase_if(implications_, is_used_up) > 0)
        ;
}

bool Knowledge::is_met(const Guard& guard) {
    return std::ranges::all_of(guard, [&](const Literal& condition) { return decide(condition) == true; });
}

std::vector<Term> Knowledge::stated_instances() {
    std::vector<Term> instances;
    for (const auto& showing : showings_)
        for (const Shown& shown : *showing)
            if (shown.is_stated && is_met(shown.guard))
                instances.push_back(*shown.region.instance);
    return instances;
}

bool Knowledge::was_shown(Term instance) {
    return std::ranges::any_of(showings_, [&](const auto& showing) {
        return std::ranges::any_of(*showing, [&](const Shown& shown) {
            return shown.region.instance && equalities_.are_equal(*shown.region.instance, instance) &&
                   is_met(shown.guard);
        });
    });
}

bool Knowledge::holds(Term instance) {
    bool has_instance = false;
    return was_shown(instance) || is_evident(terms_->predicate_of(instance).body.formula,
                                             terms_->parameters_of(instance), has_instance);
}

/// For the base of a recursion, and for a predicate that only wraps another. So nothing need be apart.
bool Knowledge::is_evident(const ir::Formula& formula, const Values& values, bool& has_instance) {
    return std::ranges::all_of(formula, [&](const ir::Part& part) {
        return !any_operand(part, ir::can_fail) &&
               match(
                   part.node,
                   [&](const ir::Part::Pure& pure) { return decide(truth(pure.condition, values)) == true; },
                   [&](const ir::Part::Holds& holds) {
                       return !std::exchange(has_instance, true) &&
                              was_shown(terms_->instance(holds.instance, values, versions));
                   },
                   [&](const ir::Part::Choice& choice) {
                       const std::optional<bool> is_true = decide(truth(choice.condition, values));
                       return is_true &&
                              is_evident(*is_true ? choice.if_true : choice.if_false, values, has_instance);
                   },
                   [](const auto&) { return false; });
    });
}

bool Knowledge::names_nothing(const ir::Formula& formula, const Values& values) {
    return std::ranges::all_of(formula, [&](const ir::Part& part) {
        const auto* choice = std::get_if<ir::Part::Choice>(&part.node);
        if (choice == nullptr)
            return !has_resources(part);
        const std::optional<bool> is_true = decide(truth(choice->condition, values));
        return (is_true == false || names_nothing(choice->if_true, values)) &&
               (is_true == true || names_nothing(choice->if_false, values));
    });
}

bool Knowledge::is_empty(const Region& region) {
    return region.instance && names_nothing(terms_->predicate_of(*region.instance).body.formula,
                                            terms_->parameters_of(*region.instance));
}

/// A traversal never visits its stop. Nor does it visit a record that links to its root, or it would not end.
bool Knowledge::lies_outside(const Records& one, const Records& many) {
    const auto links_to_root = [&](const auto& link) {
        return equalities_.are_equal(many.root, terms_->read(link.first, one.root, versions));
    };
    return !one.stop && many.stop &&
           (equalities_.are_equal(one.root, *many.stop) || std::ranges::any_of(many.links, links_to_root));
}

bool Knowledge::includes(const Records& whole, const Records& part) {
    return whole.stop.has_value() == part.stop.has_value() && equalities_.are_equal(whole.root, part.root) &&
           (!part.stop || equalities_.are_equal(*whole.stop, *part.stop)) &&
           std::ranges::includes(whole.links, part.links);
}

bool Knowledge::includes(const Region& whole, const Region& part) {
    if (whole.records && part.records)
        return includes(*whole.records, *part.records) && std::ranges::includes(whole.fields, part.fields);
    return whole.instance && part.instance && equalities_.are_equal(*whole.instance, *part.instance);
}

bool Knowledge::are_apart_in(const Showing& showing, const Region& first, const Region& second) {
    const auto covers = [&](const Shown& shown, const Region& region) {
        const bool have_records = shown.region.records && region.records;
        return (have_records ? includes(*shown.region.records, *region.records)
                             : includes(shown.region, region)) &&
               is_met(shown.guard);
    };
    for (const Shown& one : showing) {
        if (!covers(one, first))
            continue;
        for (const Shown& other : std::span(showing).subspan(one.end)) {
            // Two that are apart, and have a field in common, have no record in common.
            const bool share_no_record = one.region.records && other.region.records &&
                                         have_common(one.region.fields, other.region.fields);
            if (covers(other, second) &&
                (share_no_record || (includes(one.region, first) && includes(other.region, second))))
                return true;
        }
    }
    return false;
}

bool Knowledge::are_apart(const Region& first, const Region& second) {
    if (!have_common(first.fields, second.fields) || is_empty(first) || is_empty(second))
        return true;
    if (first.records && second.records &&
        (lies_outside(*first.records, *second.records) || lies_outside(*second.records, *first.records)))
        return true;
    return std::ranges::any_of(showings_, [&](const auto& showing) {
        return are_apart_in(*showing, first, second) || are_apart_in(*showing, second, first);
    });
}

} // namespace gradus::verifier::closed
