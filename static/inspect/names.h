// The user's names for the terms of one moment: variables, and what memory that is held has in it.
#pragma once

#include "static/infer/spelling.h"
#include "static/inspect/scope.h"

namespace gradus::inspect {

class Names {
public:
    enum class View {
        Here,     ///< What is in scope, and `\old`.
        Contract, ///< Parameters stand for their values on entry.
    };

    struct Named {
        Expr expression;
        Term value;
        Expr equal; ///< If it can be told in other names.
    };

    /// Something that memory can be reached from.
    struct Base {
        Expr pointer;
        Term address;
        ir::PlacePtr object; ///< `*pointer`, as it is best written.
    };

    /// The run must be at that moment.
    Names(const Run& run, const Moment& moment, View view);

    /// Of an integer or a condition. Null if the names do not suffice.
    [[nodiscard]] Expr spell(Term term) const;
    /// Likewise, of a value of any modelled type.
    [[nodiscard]] Expr spell(Term term, const ir::Type& type) const;

    /// The bases that the address is computed from, the nearest first.
    [[nodiscard]] std::vector<Base> bases_of(Term address) const;

    /// The value of an expression now, if it can be had. The state stays as it is.
    [[nodiscard]] Term peek(const Expr& expression) const;
    [[nodiscard]] bool is_in_scope(const Expr& expression) const;

    const Scope scope;
    std::vector<Named> named;

private:
    struct Source {
        const verifier::Heap& heap;
        bool is_old;
    };

    void add_variables();
    void add_parameters(bool is_old);
    void add_variable(const ir::Variable& variable, const verifier::Value& value);
    void add_value(const Expr& expression, Term value, bool is_old = false);
    void add_object(const ir::PlacePtr& place, Term address);
    void add_contents(const ir::PlacePtr& place, Term address, const Source& source);
    void add_reachable(const Source& source, size_t first_base);
    void add_globals(Term address);
    void add_lengths();
    void settle();
    bool solve_for(const Named& sum);
    [[nodiscard]] Term rewritten(Term term) const;

    const Run& run_;
    verifier::Context& context_;
    infer::Variables added_;
    std::vector<Base> bases_;
    std::set<std::string> texts_; ///< Of `named`.
    std::deque<ir::Type> pointer_types_;
    infer::Names spellings_;
    /// Parts that have no name, and what they equal. A counter is its start plus a number of passes.
    std::vector<Term> nameless_, solutions_;
    int fuel_;
};

/// Null unless it evidently divides.
Term exact_quotient(Term dividend, uint64_t divisor);

} // namespace gradus::inspect
