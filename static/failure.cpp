#include "static/failure.h"

namespace gradus::verifier {

Failure failure_from(const Context& context, Term violation, const Finding& finding) {
    const bool is_approximate = violation->traits.is_approximate || context.state.path.is_approximate();
    return {.cause = !finding.is_possible() ? Failure::Cause::Undecided
                     : is_approximate       ? Failure::Cause::Unmodelled
                                            : Failure::Cause::Counterexample,
            .path = context.state.path,
            .violation = violation,
            .model = finding.is_possible() ? finding.model : nullptr,
            .was_asked = finding.was_asked};
}

Failure unmodelled(Context& context, Term violation, std::string why) {
    return {.cause = Failure::Cause::Unmodelled,
            .path = context.state.path,
            .violation = violation,
            .why = std::move(why)};
}

} // namespace gradus::verifier
