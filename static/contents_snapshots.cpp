// The contents of folded predicates.
#include "static/contents.h"

namespace gradus::verifier {

Snapshot* ContentsStore::choice(Term condition, Snapshot* if_true, Snapshot* if_false) {
    if (condition.is_true() || if_true == if_false)
        return if_true;
    Snapshot* either = snapshot();
    either->condition = condition;
    either->if_true = if_true;
    either->if_false = if_false;
    return either;
}

Snapshot* ContentsStore::substituted(Snapshot* source, const smt::Replacements& replacements) {
    if (source->binders.empty() || replacements.empty())
        return source;
    std::vector<Term> binders = terms_.open_binders;
    binders.insert(binders.end(), source->binders.begin(), source->binders.end());
    const smt::BinderScope scope(terms_, std::move(binders));
    if (source->if_true != nullptr)
        return choice(substitute(source->condition, replacements), substituted(source->if_true, replacements),
                      substituted(source->if_false, replacements));
    Snapshot* instance = snapshot();
    instance->source = source;
    instance->replacements = replacements;
    instance->is_folded = source->is_folded;
    return instance;
}

Contents ContentsStore::bytes_in(Snapshot& snapshot, const ir::Part& part) {
    const smt::BinderScope scope(terms_, snapshot.binders);
    Contents& contents = snapshot.bytes[&part];
    if (contents == nullptr)
        contents = snapshot.if_true != nullptr ? choice(snapshot.condition, bytes_in(*snapshot.if_true, part),
                                                        bytes_in(*snapshot.if_false, part))
                   : snapshot.source != nullptr
                       ? substituted(bytes_in(*snapshot.source, part), snapshot.replacements)
                       : unknown();
    return contents;
}

Snapshot* ContentsStore::instance_in(Snapshot& snapshot, const ir::Part& part) {
    const smt::BinderScope scope(terms_, snapshot.binders);
    Snapshot*& inner = snapshot.instances[&part];
    if (inner == nullptr)
        inner = snapshot.if_true != nullptr ? choice(snapshot.condition, instance_in(*snapshot.if_true, part),
                                                     instance_in(*snapshot.if_false, part))
                : snapshot.source != nullptr
                    ? substituted(instance_in(*snapshot.source, part), snapshot.replacements)
                    : this->snapshot();
    return inner;
}

Snapshot* ContentsStore::element_in(Snapshot& snapshot, Term index) {
    if (snapshot.element == nullptr) {
        snapshot.index = terms_.binder({});
        std::vector<Term> binders = snapshot.binders;
        binders.push_back(snapshot.index);
        const smt::BinderScope scope(terms_, std::move(binders));
        if (snapshot.if_true != nullptr) {
            Snapshot* first = element_in(*snapshot.if_true, snapshot.index);
            snapshot.element =
                choice(snapshot.condition, first, element_in(*snapshot.if_false, snapshot.index));
        } else {
            snapshot.element =
                snapshot.source != nullptr
                    ? substituted(element_in(*snapshot.source, snapshot.index), snapshot.replacements)
                    : this->snapshot();
        }
    }
    return substituted(snapshot.element, {{snapshot.index, index}});
}

std::optional<Snapshot::Extent> ContentsStore::extent_in(const Snapshot& snapshot, const ir::Part& part) {
    if (snapshot.source == nullptr) {
        const auto known = snapshot.extents.find(&part);
        return known != snapshot.extents.end() ? std::optional(known->second) : std::nullopt;
    }
    const std::optional<Snapshot::Extent> extent = extent_in(*snapshot.source, part);
    if (!extent)
        return std::nullopt;
    return Snapshot::Extent{substitute(extent->guard, snapshot.replacements),
                            substitute(extent->size, snapshot.replacements)};
}

Term ContentsStore::identity(Snapshot& snapshot) {
    const smt::BinderScope scope(terms_, snapshot.binders);
    if (snapshot.identity.is_null())
        snapshot.identity = snapshot.source != nullptr
                                ? substitute(identity(*snapshot.source), snapshot.replacements)
                                : terms_.symbol({});
    return snapshot.identity;
}

} // namespace gradus::verifier
