#include "ir/program.h"

namespace gradus::ir {

ObligationId Module::add(Obligation obligation) {
    obligations.push_back(std::move(obligation));
    return static_cast<ObligationId>(obligations.size() - 1);
}

Verdicts nothing_proved(const Module& module) {
    return {.of_obligation = std::vector<Verdict>(module.obligations.size())};
}

} // namespace gradus::ir
