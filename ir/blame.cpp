#include "ir/blame.h"

#include <algorithm>

namespace gradus::ir {
namespace {

bool is_same_place(const Location& a, const Location& b) {
    return a.line == b.line && a.column == b.column && a.width == b.width &&
           (a.file == b.file || to_string(a) == to_string(b));
}

/// Only a note tells apart the returns of one `ensures`, or the conjuncts of one call.
bool stands_at(const Diagnostic& diagnostic, const Obligation& obligation) {
    const auto has_place = [](const Note& note) { return note.location.file != nullptr; };
    const auto is_related = [&](const Note& note) {
        return is_same_place(note.location, obligation.related);
    };
    return is_same_place(diagnostic.location, obligation.location) &&
           (obligation.related.file == nullptr || std::ranges::none_of(diagnostic.notes, has_place) ||
            std::ranges::any_of(diagnostic.notes, is_related));
}

} // namespace

bool accuses(const Diagnostic& diagnostic, const Obligation& obligation) {
    return diagnostic.id == to_string(obligation.kind) && stands_at(diagnostic, obligation);
}

bool gives_up_on(const Diagnostic& diagnostic, const Obligation& obligation) {
    return (diagnostic.id == "undecided" || diagnostic.id == "unmodelled") &&
           stands_at(diagnostic, obligation);
}

} // namespace gradus::ir
