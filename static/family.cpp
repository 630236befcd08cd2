#include "static/family.h"

#include "ir/overloaded.h"
#include "ir/queries.h"
#include "static/heap.h"
#include "static/produce.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// For one family and one request.
constexpr size_t extraction_limit = 4;

/// To the rest of the heap a family is an instance of one of these, with arguments that no other has.
const ir::Predicate& stand_in(bool is_fragile) {
    static const std::array<ir::Predicate, 2> predicates = {{
        {.name = "\\forall", .body = {.is_precise = true}, .is_recursive = true, .touches_memory = true},
        {.name = "\\forall", .is_recursive = true, .touches_memory = true},
    }};
    return predicates.at(is_fragile ? 1 : 0);
}

Chunk substituted(Context& context, Chunk chunk, const smt::Replacements& replacements) {
    const auto replace = [&](Term& term) { term = substitute(term, replacements); };
    replace(chunk.guard);
    match(
        chunk.resource,
        [&](Bytes& bytes) {
            replace(bytes.start);
            replace(bytes.size);
            bytes.contents = context.contents.substituted(bytes.contents, replacements);
        },
        [&](Right& right) {
            replace(right.block);
            replace(right.size);
        },
        [&](Folded& folded) {
            if (!folded.family) {
                std::ranges::for_each(folded.arguments, replace);
                folded.snapshot = context.contents.substituted(folded.snapshot, replacements);
                return;
            }
            Family inner = *folded.family;
            std::ranges::for_each(inner.holes, replace);
            folded =
                std::get<Folded>(family_of(context, inner.binder,
                                           substituted(context, inner.element, replacements), inner.holes)
                                     .resource);
        });
    return chunk;
}

/// The terms that say where it is.
std::vector<Term> addresses_of(const Resource& resource) {
    return match(
        resource, [](const Bytes& bytes) { return std::vector{bytes.start}; },
        [](const Right& right) { return std::vector{right.block}; },
        [](const Folded& folded) {
            return folded.family ? addresses_of(folded.family->element.resource) : folded.arguments;
        });
}

std::vector<Term> likely_indices(const Family& family, const Resource& resource) {
    const std::vector<Term> held = addresses_of(family.element.resource);
    std::vector<Term> terms = addresses_of(resource);
    // An element that is not reached through a read, as in `&a[i].field`, is found by its distance.
    if (!held.empty() && !terms.empty() &&
        is_offset_from(terms[0], substitute(held[0], {{family.binder, family.binder->terms->number(0)}})))
        terms.push_back(equal(held[0], terms[0]));
    terms.insert(terms.end(), held.begin(), held.end());
    std::vector<Term> indices = likely_values(family.binder, terms);
    std::erase_if(indices,
                  [&](Term index) { return std::ranges::find(family.holes, index) != family.holes.end(); });
    indices.resize(std::min(indices.size(), extraction_limit));
    return indices;
}

Chunk restricted(Context& context, const Chunk& chunk, Term stays, Term hole) {
    Family family = *family_in(chunk);
    family.element.guard = family.element.guard && stays;
    if (!hole.is_null())
        family.holes.push_back(hole);
    return {family_of(context, family.binder, family.element, family.holes).resource, chunk.guard,
            chunk.tenure};
}

} // namespace

const Family* family_in(const Chunk& chunk) {
    const auto* folded = std::get_if<Folded>(&chunk.resource);
    return folded != nullptr ? folded->family.get() : nullptr;
}

const Folded* instance_in(const Chunk& chunk) {
    return family_in(chunk) == nullptr ? std::get_if<Folded>(&chunk.resource) : nullptr;
}

Chunk family_of(Context& context, Term binder, Chunk element, std::vector<Term> holes) {
    const Tenure tenure = element.tenure;
    Folded folded{&stand_in(is_fragile(element.resource)),
                  {context.terms.number(context.tick())},
                  context.contents.snapshot()};
    folded.family = std::make_shared<const Family>(Family{binder, std::move(element), std::move(holes)});
    return {std::move(folded), context.terms.truth(true), tenure};
}

Chunk element_of(Context& context, const Chunk& family, Term index) {
    Chunk element = substituted(context, family_in(family)->element, {{family_in(family)->binder, index}});
    element.guard = family.guard && element.guard;
    element.tenure = family.tenure;
    if (element.tenure.permission != Permission::Own && element.tenure.group == 0 &&
        family_in(element) == nullptr)
        element.tenure.group = context.tick();
    return element;
}

Chunk without_elements(Context& context, const Chunk& family, Term index, Term shift, Term is_taken) {
    return restricted(context, family, !substitute(is_taken, {{index, family_in(family)->binder - shift}}),
                      {});
}

Term likely_shift(const Family& family, const Resource& resource, Term index) {
    for (const Term likely : likely_indices(family, resource))
        if (!mentions(likely - index, index))
            return likely - index;
    return {};
}

bool may_be_element(const Heap& heap, const Resource& resource) {
    return std::ranges::any_of(heap, [&](const Chunk& chunk) {
        return family_in(chunk) != nullptr && !likely_indices(*family_in(chunk), resource).empty();
    });
}

bool extract_for(Context& context, Heap& heap, const Resource& resource) {
    Heap elements;
    for (Chunk& chunk : heap) {
        if (family_in(chunk) == nullptr)
            continue;
        for (const Term index : likely_indices(*family_in(chunk), resource)) {
            elements.push_back(element_of(context, chunk, index));
            chunk = restricted(context, chunk, !equal(family_in(chunk)->binder, index), index);
        }
    }
    for (Chunk& element : elements) {
        if (context.find(!element.guard, Depth::Glance).is_impossible())
            element.guard = context.terms.truth(true);
        if (instance_in(element) != nullptr)
            assume_implications(context, element);
        add(context, heap, std::move(element));
    }
    return !elements.empty();
}

bool has_family(const ir::Predicate& predicate) {
    return any_part(predicate.body.formula, [](const ir::Part& part) {
        const ir::Predicate* named = predicate_in(part);
        return std::holds_alternative<ir::Part::Each>(part.node) ||
               (named != nullptr && !named->is_recursive && has_family(*named));
    });
}

} // namespace gradus::verifier
