#pragma once

#include "ir/program.h"
#include "static/jobs.h"

#include <map>

namespace gradus::infer {

/// A clause that is missing or imprecise. It means the same in every reading of a file, however annotated.
struct Site {
    enum class Kind { Requires, Ensures, Invariant };

    std::string function; ///< Its source name.
    Kind kind = Kind::Requires;
    size_t loop = 0; ///< Among the function's, in source order.

    auto operator<=>(const Site&) const = default;
};

struct Wording {
    std::string text;
    /// Of a `requires`: a call that does not meet it would fail a check in the callee, so it may stay
    /// checked.
    bool is_needed = false;
};

/// One conjunct for a site. Nothing is believed of it until the verifier has proved it.
struct Guess {
    enum class Kind {
        Ownership,
        Return, ///< Of what the `requires` owns.
        Fact,
        Precision, ///< It has no text, and leaves the `?` out of a `requires`.
    };

    Site site;
    Kind kind = Kind::Fact;
    std::vector<Wording> wordings; ///< The first counts, and the next is tried if that fails.
};

/// Those of one site stand in this order.
using Guesses = std::vector<Guess>;

void append(Guesses& guesses, Guesses more);

/// All that `guess` gives for the numbers below `count`, in their order.
Guesses guess_in_parallel(const verifier::Jobs& jobs, size_t count,
                          const std::function<Guesses(size_t)>& guess);

std::map<Site, std::vector<size_t>> indices_by_site(const Guesses& guesses);

} // namespace gradus::infer
