#pragma once

#include "static/failure.h"

namespace gradus::verifier {

/// Whether what the failure lacks can evidently not be held at all: it has been freed, is out of scope, is
/// constant, or is no heap block. No fact says such things, and they bear only on what is reported.
bool is_certainly_missing(Context& context, const Failure& failure);

/// Whether the bytes evidently overlap some of `earlier` wherever the guard holds.
bool is_certainly_taken(Context& context, const Heap& earlier, const Resource& resource, Term guard);

} // namespace gradus::verifier
