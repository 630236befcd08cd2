// Which calls reach which bodies, and by which symbols.
#pragma once

#include "instrument/instrument.h"

#include <map>
#include <set>

namespace gradus::instrument {

bool has_contract(const ir::Function& function);

/// The linker may choose another body, which Gradus need not have built.
bool is_replaceable(const ir::Function& function);

/// Whether all calls must go to its public symbol.
bool has_one_entry(const ir::Function& function);

/// Whether it takes the place of a function of the C library, and has no contract to confine it. Callers in
/// other files rely on the built-in contract, so from its public entry it may use all live memory, as the
/// library may.
bool is_stand_in(const ir::Function& function);

/// Which body each declaration stands for.
struct Linking {
    std::map<const ir::Function*, std::string> hashes;
    /// Null where the body is not in the program, or has another contract.
    std::map<const ir::Function*, const ir::Function*> definitions;
    std::set<const ir::Function*> called_unseen;
    bool is_whole_program;

    Linking(std::span<const Unit> units, bool is_whole);

    /// Whether other files have, or may call, its direct entry.
    [[nodiscard]] bool shares_flag(const ir::Function& function) const;
    /// Whether a caller that is not seen may break its `requires`.
    [[nodiscard]] bool tests_on_entry(const ir::Function* function) const;
};

} // namespace gradus::instrument
