#include "static/inspect/holdings.h"

#include "ir/overloaded.h"
#include "ir/print.h"
#include "static/family.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::inspect {
namespace {

std::string text_or_ellipsis(const Expr& expression) {
    return expression ? to_string(*expression) : std::string(ellipsis);
}

/// The parts of an object that lie within [low, high) of its bytes.
void add_parts(const ir::PlacePtr& place, int64_t low, int64_t high, Texts& parts) {
    const ir::Type& type = *place->type;
    const auto size = static_cast<int64_t>(place->size());
    if (high <= 0 || size <= low || size == 0)
        return;
    if (low <= 0 && size <= high) {
        const auto* member = std::get_if<ir::Place::Member>(&place->node);
        if (member == nullptr || !member->field->name.empty())
            return parts.push_back(to_string(*place));
    }
    if (type.kind == ir::Type::Kind::Array) {
        const auto stride = static_cast<int64_t>(type.stride());
        const int64_t first = (std::max<int64_t>(low, 0) + stride - 1) / stride;
        const int64_t end = std::min(high, size) / stride;
        if (first < end)
            parts.push_back(first + 1 == end ? fmt::format("{}[{}]", to_string(*place), first)
                                             : fmt::format("{}[{}..{}]", to_string(*place), first, end));
    }
    for (const ir::Field& field : type.fields) {
        const size_t before = parts.size();
        const auto offset = static_cast<int64_t>(field.offset);
        add_parts(infer::member(place, field), low - offset, high - offset, parts);
        if (type.is_union && parts.size() > before)
            return;
    }
}

Texts regions_from(const Names::Base& base, const verifier::Bytes& bytes, const Names& names) {
    const uint64_t stride = base.pointer->type->stride();
    const Term offset = bytes.start - base.address;
    if (stride == 0)
        return {};
    const Integer constant = offset->op == smt::Op::Sum ? offset->constant : 0;
    const Integer inside = smt::modulo(constant, stride);
    const Term first = exact_quotient(offset + -inside, stride);
    if (first.is_null())
        return {};
    const Expr index = names.spell(first);
    const Integer* size = bytes.size.constant();
    Texts parts;
    if (index && size != nullptr && inside + *size <= stride) {
        const bool is_first = first.constant() != nullptr && *first.constant() == 0;
        add_parts(is_first ? base.object : infer::pointee(base.pointer, index), static_cast<int64_t>(inside),
                  static_cast<int64_t>(inside + *size), parts);
    }
    if (const Term count = exact_quotient(bytes.size, stride);
        parts.empty() && inside == 0 && !count.is_null())
        parts = {
            range_text(base.pointer, text_or_ellipsis(index), text_or_ellipsis(names.spell(first + count)))};
    return parts;
}

Texts conjuncts_for_bytes(const verifier::Bytes& bytes, const Names& names, bool is_loan) {
    Texts best;
    for (const Names::Base& base : names.bases_of(bytes.start)) {
        const Expr length = bytes.start == base.address ? names.spell(bytes.size + Integer(-1)) : nullptr;
        if (length && std::holds_alternative<ir::Expression::StringLength>(length->node) &&
            to_string(*length) == "\\strlen(" + to_string(*base.pointer) + ")")
            return {fmt::format("{}({})", is_loan ? "cstring" : "string", to_string(*base.pointer))};
        const Texts regions = regions_from(base, bytes, names);
        const bool is_whole = !regions.empty() && is_fully_named(regions.front());
        if (best.empty() || is_whole)
            best = regions;
        if (is_whole)
            break;
    }
    for (std::string& region : best)
        region = fmt::format("{}({})", is_loan ? "readable" : "acc", region);
    return best;
}

Texts conjuncts_for_right(const verifier::Right& right, const Names& names) {
    for (const Names::Base& base : names.bases_of(right.block)) {
        if (base.address != right.block || base.pointer->type->stride() == 0)
            continue;
        const Term count =
            right.size.is_null() ? Term() : exact_quotient(right.size, base.pointer->type->stride());
        const std::string shown =
            right.size.is_null() ? "1" : text_or_ellipsis(count.is_null() ? nullptr : names.spell(count));
        return {freeable_text(to_string(*base.pointer), shown)};
    }
    return {};
}

Texts conjuncts_for_instance(const verifier::Folded& instance, const Names& names, bool is_loan) {
    if (instance.family != nullptr) {
        const auto* element = std::get_if<verifier::Folded>(&instance.family->element.resource);
        const bool is_named = element != nullptr && element->family == nullptr;
        return {fmt::format("\\forall {0}: {1}({0})", ellipsis, is_named ? element->predicate->name : "acc")};
    }
    Texts arguments;
    for (size_t i = 0; i < instance.arguments.size(); ++i)
        arguments.push_back(
            text_or_ellipsis(names.spell(instance.arguments[i], *instance.predicate->parameters[i]->type)));
    const std::string text = fmt::format("{}({})", instance.predicate->name, fmt::join(arguments, ", "));
    return {is_loan ? "readable(" + text + ")" : text};
}

/// Where the chunk is held, as simply as it can be told. Null if nowhere, or if it is not worth a mention.
Term telling_guard(verifier::Context& context, const verifier::Chunk& chunk) {
    const auto* bytes = std::get_if<verifier::Bytes>(&chunk.resource);
    if (bytes != nullptr &&
        std::ranges::any_of(context.variables_under(bytes->start), &ir::Variable::is_literal))
        return {};
    if (std::holds_alternative<verifier::Right>(chunk.resource) && !chunk.tenure.is_writable())
        return {};
    const Term guard = context.state.path.simplify(chunk.guard);
    if (guard.is_true())
        return guard;
    if (context.find(guard, verifier::Depth::Glance).is_impossible())
        return {};
    return context.find(!guard, verifier::Depth::Glance).is_impossible() ? context.terms.truth(true) : guard;
}

Texts conjuncts_under(Term guard, const verifier::Resource& resource, const Names& names, bool is_loan) {
    Texts conjuncts = conjuncts_for(resource, names, is_loan);
    const char* word = std::holds_alternative<verifier::Right>(resource) ? "freeable"
                       : is_loan                                         ? "readable"
                                                                         : "acc";
    if (conjuncts.empty())
        conjuncts = {fmt::format("{}({})", word, ellipsis)};
    if (guard.is_true())
        return conjuncts;
    return {fmt::format("{} ==> {}", text_or_ellipsis(names.spell(guard)), conjunction_of(conjuncts))};
}

/// What is known only from a check that has passed may be another view of anything.
bool are_separate(verifier::Context& context, const verifier::Chunk& a, const verifier::Chunk& b) {
    return are_apart(a.tenure, b.tenure) ||
           context
               .find(a.guard && b.guard && may_overlap(a.resource, b.resource, context.terms),
                     verifier::Depth::Glance)
               .is_impossible();
}

} // namespace

Texts conjuncts_for(const verifier::Resource& resource, const Names& names, bool is_loan) {
    return match(
        resource, [&](const verifier::Bytes& bytes) { return conjuncts_for_bytes(bytes, names, is_loan); },
        [&](const verifier::Right& right) { return conjuncts_for_right(right, names); },
        [&](const verifier::Folded& instance) { return conjuncts_for_instance(instance, names, is_loan); });
}

void add_holdings(Situation& situation, const Run& run, const Names& names) {
    verifier::Context& context = run.context;
    verifier::Heap heap = context.state.heap;
    std::ranges::stable_partition(heap,
                                  [](const verifier::Chunk& chunk) { return chunk.tenure.is_exclusive; });
    verifier::Heap separate;
    for (const verifier::Chunk& chunk : heap) {
        const Term guard = telling_guard(context, chunk);
        if (guard.is_null())
            continue;
        const auto is_separate = [&](const verifier::Chunk& other) {
            return are_separate(context, chunk, other);
        };
        Texts& list = is_timeless(chunk.resource)                  ? situation.known
                      : !chunk.tenure.is_writable()                ? situation.readable
                      : std::ranges::all_of(separate, is_separate) ? situation.owned
                                                                   : situation.overlapping;
        if (&list == &situation.owned)
            separate.push_back(chunk);
        for (std::string& conjunct :
             conjuncts_under(guard, chunk.resource, names, &list == &situation.readable))
            if (std::ranges::count(list, conjunct) + std::ranges::count(situation.owned, conjunct) == 0)
                list.push_back(std::move(conjunct));
    }
    for (Texts* list : {&situation.owned, &situation.overlapping, &situation.readable})
        std::ranges::stable_partition(*list, is_fully_named);
    std::erase_if(situation.readable, [&](const std::string& loan) {
        const std::string access = "acc" + loan.substr(loan.find('('));
        return std::ranges::count(situation.owned, access) +
                   std::ranges::count(situation.overlapping, access) >
               0;
    });
}

} // namespace gradus::inspect
