// A family is what a `\forall` owns: one chunk for each value of a binder at which that chunk's guard is
// true. An element that is needed is extracted, and from then on is a chunk like any other.
#pragma once

#include "static/context.h"

namespace gradus::verifier {

struct Family {
    Term binder;
    /// Its tenure is that of the chunk that has the family. The elements are disjoint, unless they are not
    /// owned and that tenure has no group.
    Chunk element;
    std::vector<Term> holes; ///< The indices of the elements that have been extracted.
};

/// Null if the chunk is something else.
const Family* family_in(const Chunk& chunk);
/// Null unless the chunk is an instance of a predicate, which a family is not.
const Folded* instance_in(const Chunk& chunk);

/// The chunk that holds all the elements, with their tenure.
Chunk family_of(Context& context, Term binder, Chunk element, std::vector<Term> holes = {});

/// The element at an index, held where it is a member.
Chunk element_of(Context& context, const Chunk& family, Term index);

/// The family without the element at `index + shift`, for each `index` at which `is_taken` is true.
Chunk without_elements(Context& context, const Chunk& family, Term index, Term shift, Term is_taken);

/// What to add to a binder to get the element that the resource seems to be about, if that is the same for
/// all its values. Otherwise null.
Term likely_shift(const Family& family, const Resource& resource, Term index);

/// Whether the resource's address seems to be computed from that of an element.
bool may_be_element(const Heap& heap, const Resource& resource);

/// Extracts the elements whose addresses the resource seems to be computed from. Gives whether there was one.
bool extract_for(Context& context, Heap& heap, const Resource& resource);

/// Whether unfolding the predicate, and those that it merely wraps, gives a family.
bool has_family(const ir::Predicate& predicate);

} // namespace gradus::verifier
