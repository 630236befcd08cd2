#include "static/verify.h"

namespace gradus::verifier {

Result verify(const ir::Module& module, const Options&) {
    return {.verdicts = ir::nothing_proved(module)};
}

} // namespace gradus::verifier
