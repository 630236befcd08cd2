#include "ir/interpreter/interpreter.h"

namespace gradus::interpreter {

Run run(const ir::Module&, const std::vector<std::string>&, const Limits&) {
    return {.ending = Run::Ending::Unsupported, .reason = "no instruction can be run yet"};
}

} // namespace gradus::interpreter
