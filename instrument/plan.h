// What bookkeeping a program needs. Like a check, it is left out only where a proof shows that no run could
// tell the difference:
// - Nothing is tracked in a whole program that can reach no test of ownership.
// - A loop moves nothing if no such test can be reached from inside it.
// - Nor does a call, if besides its `ensures` loses nothing.
// What the other files of a program can reach is left to flags; see frame_flags.h.
#pragma once

#include "instrument/frame_flags.h"
#include "instrument/ghosts.h"

#include <map>
#include <set>

namespace gradus::instrument {

/// How a function is called.
struct Entries {
    std::string direct;           ///< The symbol for a caller that has dealt with the contract.
    bool has_body = false;        ///< This program builds it, with this contract.
    bool is_called_unseen = true; ///< Some caller may not have dealt with the contract.
    bool tests_on_entry = true;   ///< Such a caller may break `requires`.
    bool has_frame = false;       ///< Ownership moves at a call.
    std::string frame_flag;       ///< If not empty, it moves only when this is set.
    /// A variadic or replaceable function has no second entry, so it begins its frame itself.
    bool is_self_contained = false;
};

bool has_contract(const ir::Function& function);

/// The linker may choose another body, which Gradus need not have built.
bool is_replaceable(const ir::Function& function);
/// Whether all calls must go to its public symbol.
bool has_one_entry(const ir::Function& function);
/// Whether it takes the place of a function of the C library, and has no contract to confine it. Callers in
/// other files rely on the built-in contract, so from its public entry it may use all live memory, as the
/// library may.
bool is_stand_in(const ir::Function& function);

class Plan {
public:
    Plan(std::span<const Unit> units, bool is_whole_program);

    [[nodiscard]] bool tracks_ownership() const { return tracks_ownership_; }
    [[nodiscard]] bool moves_anything() const;
    [[nodiscard]] const Entries& entries(const ir::Function& function) const {
        return entries_.at(&function);
    }
    [[nodiscard]] bool has_frame(const ir::Loop& loop) const { return framed_loops_.contains(&loop); }
    [[nodiscard]] std::string frame_flag(const ir::Loop& loop) const;
    [[nodiscard]] const std::vector<FrameFlag>& frame_flags(const ir::Module& module) const {
        return frame_flags_.at(&module);
    }
    [[nodiscard]] const Lemmas& idle_lemmas() const { return idle_lemmas_; }

private:
    bool is_whole_program_;
    bool tracks_ownership_ = true;
    std::map<const ir::Function*, Entries> entries_;
    std::map<const ir::Loop*, std::string> framed_loops_; ///< With their flags.
    std::map<const ir::Module*, std::vector<FrameFlag>> frame_flags_;
    Lemmas idle_lemmas_;
};

} // namespace gradus::instrument
