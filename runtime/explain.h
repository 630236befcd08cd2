// The words for why the running code may not use something.
#pragma once

#include "runtime/heap.h"

__attribute__((cold)) void gradus_explain_refusal(gradus_address address);
/// Gives 0.
__attribute__((cold)) int gradus_explain_refused_right(const struct block* block);
