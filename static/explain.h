// The words for an obligation that was not proved.
#pragma once

#include "ir/diagnostic.h"
#include "static/evaluate.h"

namespace gradus::verifier {

struct Ruling {
    bool is_imprecise = false; ///< The place is.
    bool is_refuted = false;
    bool is_error = false;
    bool is_forbidden = false; ///< It would be a check, but `--strict` allows none.
};

struct Case {
    const ir::Obligation& obligation;
    const Failure& failure;
    Ruling ruling;
    const Heap& heap; ///< As it was at the failure.
    const Bindings& parameters;
};

ir::Diagnostic explain(Context& context, const Case& unproved);

} // namespace gradus::verifier
