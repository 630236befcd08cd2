// Transfers along the trail. They move the steps that are a few whole words with one tag, which is most of a
// linked structure, and leave all others to frames.c.
#pragma once

#include "runtime/marks.h"

/// Ends the marks. The steps that `giver` held go to `taker`, or to its loans, and are written from `kept`
/// on. The trail then ends after them. Gives the other claims.
const struct claims* gradus_move_marked(gradus_owner giver, gradus_owner taker, gradus_step* kept);

/// Whether just the kept steps from `first` on are marked.
bool gradus_are_marked_again(const gradus_step* first);

/// Gives back to `giver` the kept steps that `holder` took: all, or only the loans. Gives the claims of those
/// that may not then be the giver's.
const struct claims* gradus_return_steps(const gradus_step* first, const gradus_step* end,
                                         gradus_owner holder, gradus_owner giver, bool only_loans);
