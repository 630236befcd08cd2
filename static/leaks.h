#pragma once

#include "static/judge.h"

namespace gradus::verifier {

/// Examines what is left of a heap after a precise clause has taken its share, and in C warns with
/// `message` if some of it is certainly owned. Gives whether nothing is proved to be left.
bool is_nothing_lost(Context& context, Judge& judge, const Heap& remaining, ir::Location location,
                     const char* message, const char* hint);

} // namespace gradus::verifier
