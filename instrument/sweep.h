// Reads that a quantifier makes along an array. One test of the whole stretch can stand for theirs.
#pragma once

#include "instrument/formula_expression.h"

#include <optional>
#include <string>
#include <vector>

namespace gradus::instrument {

/// `pointer[index]`, or `array[index]`.
struct Element {
    const ir::Place* place;
    const ir::Expression* pointer;
    const ir::Place* array;
    const ir::Expression* index;
};

/// The element that the place is, or is a member of.
std::optional<Element> element_around(const ir::Place& place);

/// The same for a pointer and for the elements that are reached through it.
std::string array_key(const ir::Expression& pointer);
std::string array_key(const Element& element);

/// An element whose index only rises, or only falls, as the bound variable does, in an array that stays.
struct Sweep {
    Element element;
    bool ascends;
};

/// Each once. It leaves out those that a guard is likely to keep from the ends of their stretch.
std::vector<Sweep> sweeps_of(const Binder& binder, const ir::Expression& body);

} // namespace gradus::instrument
