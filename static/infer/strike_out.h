#pragma once

#include "static/verify.h"

namespace gradus::infer {

/// Marks these obligations as proved, and takes back what was said only of them.
void strike_out(const ir::Module& module, const std::vector<bool>& is_proved, verifier::Result& result);

} // namespace gradus::infer
