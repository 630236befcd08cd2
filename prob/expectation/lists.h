// A type of lists is an opaque sort, with functions to observe it.
#pragma once

#include "prob/expectation/theory.h"

namespace gradus::heyvl {

/// `type` is always that of the list.
class Lists {
public:
    Lists(Terms& terms, Theory& theory) : terms_(terms), theory_(theory) {}

    Term length(const Type& type, Term list);
    Value select(const Type& type, Term list, Term index);
    Term store(const Type& type, Term list, Term index, const Value& element);
    /// `==`, at any type.
    Term equal_at(const Type& type, const Value& a, const Value& b);
    /// If their elements are the same, they are one list.
    Term extensionality(const Type& type, Term a, Term b);

private:
    struct Symbols {
        const logic::Symbol *length, *select, *store, *equal, *difference;
    };

    const Symbols& symbols_of(const Type& type);
    Term law_of_store(const Type& type, Term stored);
    Term law_of_equality(const Type& type, Term equality);

    Terms& terms_;
    Theory& theory_;
    std::map<std::string, Symbols> symbols_;
};

} // namespace gradus::heyvl
