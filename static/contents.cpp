#include "static/contents.h"

namespace gradus::verifier {

Contents ContentsStore::slice(Contents source, Term start) {
    if (start == terms_.number(0))
        return source;
    if (const auto* inner = std::get_if<ContentsNode::Slice>(&source->node))
        return slice(inner->source, inner->start + start);
    return make(ContentsNode::Slice{source, start});
}

Contents ContentsStore::overlay(Contents under, Term offset, Term size, Contents over) {
    // Putting back a part that was cut out changes nothing.
    const auto origin = [&](Contents contents) {
        const auto* part = std::get_if<ContentsNode::Slice>(&contents->node);
        return part != nullptr ? *part : ContentsNode::Slice{contents, terms_.number(0)};
    };
    if (origin(under).source == origin(over).source && origin(under).start + offset == origin(over).start)
        return under;
    return make(ContentsNode::Overlay{under, over, offset, size});
}

Contents ContentsStore::choice(Term condition, Contents if_true, Contents if_false) {
    if (condition.is_true() || if_true == if_false)
        return if_true;
    return condition.is_false() ? if_false
                                : make(ContentsNode::Choice{condition, if_true, if_false, nullptr});
}

Contents ContentsStore::choice(const Fork& fork, Contents if_true, Contents if_false) {
    return if_true == if_false ? if_true
                               : make(ContentsNode::Choice{fork.condition, if_true, if_false, &fork});
}

Contents ContentsStore::substituted(Contents source, const smt::Replacements& replacements) {
    if (!source->is_under_binder || replacements.empty())
        return source;
    if (const auto* part = std::get_if<ContentsNode::Slice>(&source->node);
        part != nullptr && !part->source->is_under_binder)
        if (const Term start = substitute(part->start, replacements); start->variables == 0)
            return slice(part->source, start);
    // Other binders may be left in it.
    return &nodes_.emplace_back(ContentsNode{ContentsNode::Substituted{source, replacements}, true});
}

} // namespace gradus::verifier
