// What bookkeeping a program needs. Like a check, it is left out only where a proof shows that no run could
// tell the difference:
// - Nothing is tracked in a whole program that can reach no test of ownership.
// - A loop moves nothing if no such test can be reached from inside it.
// - Nor does a call, if besides its `ensures` loses nothing.
// What the other files of a program can reach is left to flags; see frame_flags.h.
#pragma once

#include "instrument/frame_flags.h"
#include "instrument/ghosts.h"
#include "instrument/linking.h"

#include <map>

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
    bool tracks_ownership_ = false;
    std::map<const ir::Function*, Entries> entries_;
    std::map<const ir::Loop*, std::string> framed_loops_; ///< With their flags.
    std::map<const ir::Module*, std::vector<FrameFlag>> frame_flags_;
    Lemmas idle_lemmas_;
};

} // namespace gradus::instrument
