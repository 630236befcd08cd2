// The present state, and the tools that the verification of one function shares.
#pragma once

#include "static/module_facts.h"
#include "static/prover.h"
#include "static/state.h"

#include <set>
#include <unordered_map>

namespace gradus::verifier {

inline constexpr smt::SymbolTraits approximate = {.is_approximate = true};

class Applications;

struct Context {
    explicit Context(const ModuleFacts& module_facts);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    /// Adds a fact to the present path.
    void assume(Term fact, Fact::Kind kind = Fact::Kind::Assumption);
    /// The same for facts that hold wherever the premise does.
    void defer(Term premise, Deferred deferred);
    /// Can the condition hold on the present path?
    Finding find(Term condition, Depth depth = Depth::Full);
    /// Asks the solver, even if it is switched off. For what is rare, such as a warning that needs an
    /// example.
    Finding insist(const Path& path, Term condition, Stakes stakes);
    [[nodiscard]] Stakes stakes() const;

    /// Counts work that the solver does not see. Past a budget, nothing more is folded or unfolded unasked.
    /// Without the solver nothing is, and nothing is counted.
    void spend(size_t effort) {
        effort_.at(static_cast<size_t>(stakes())) += prover.uses_solver ? effort : 0;
    }
    [[nodiscard]] bool has_spent_effort() const;

    /// Records that the state now says less than the language guarantees, so that what fails to be proved
    /// from here on is no error.
    void mark_approximate();

    Value unknown(const ir::Type& type, smt::SymbolTraits traits = {});
    Term unknown_address(uint64_t lowest) {
        return terms.symbol({lowest, ir::address_limit}, {.is_address = true});
    }
    /// A later time than any before.
    unsigned tick() { return ++clock_; }
    /// The key of a variable, or of a loop's measure, in State::variables.
    uint32_t slot(const void* owner);
    /// The value of a variable that is not memory. One that was never set is unknown.
    Value value_of(const ir::Variable& variable);
    void assign(const ir::Variable& variable, const Value& value);
    /// Gives an unknown value to each of the variables that has a value.
    void forget(std::span<const ir::Variable* const> variables);
    /// Any call may come back into this function, and change them.
    void forget_static_locals();
    Term address_of(const ir::Variable& variable);
    Term address_of(const ir::Function& function);
    /// The variables of static duration that an address is evidently computed from.
    [[nodiscard]] std::vector<const ir::Variable*> variables_under(Term address) const;
    /// The chunk by which all may read a Constant.
    Chunk constant_chunk(const ir::Variable& variable);
    /// How something is held that is known only from a passed check.
    Tenure checked_tenure(Permission permission);
    /// The same for a clause that moved nothing, whose parts are disjoint.
    Tenure attested_tenure(Permission permission);
    /// How a clause's ownership is held by the function or loop that has just been handed it.
    Tenure received_tenure(bool may_be_ambient);

    const ModuleFacts& facts;
    smt::Terms terms;
    Prover prover;
    ContentsStore contents{terms};
    FactArena arena;
    State state;
    std::shared_ptr<Applications> applications; ///< Made when first needed.
    std::vector<Term> stack_addresses;
    /// Precise bodies that have read what they do not own. Searching for it at each unfolding is in vain.
    std::set<const ir::Clause*> ill_framed;
    unsigned open_unfoldings = 0; ///< Predicate bodies now being produced, one inside the other.
    unsigned open_showings = 0;   ///< Likewise, instances of `unfolding` now being shown.
    /// The function may write or hand on ambient memory, so it is not quiet.
    bool disturbs_ambient = false;
    /// Something that is owned may be missing from the heap, so no absence of leaks can be proved.
    bool has_lost_track = false;
    bool is_sole_owner = false; ///< Whatever may be read is owned.

private:
    unsigned clock_ = 0;
    std::array<uint64_t, 2> effort_ = {}; ///< By Stakes, in chunks looked at.
    std::unordered_map<const void*, uint32_t> slots_;
    std::vector<const ir::Variable*> static_locals_;
    std::unordered_map<const void*, Term> addresses_;
    std::map<uint32_t, const ir::Variable*> variable_at_; ///< By the id of its address.
    std::unordered_map<const ir::Variable*, Contents> constants_;
};

/// Whether values of the type are terms.
inline bool is_modelled(const ir::Type& type) {
    return type.is_integral() || type.is_pointer();
}

/// The values of a modelled type.
Interval range_of(const ir::Type& type);

} // namespace gradus::verifier
