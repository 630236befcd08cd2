#pragma once

#include <llvm/IR/Module.h>

#include <sstream>

namespace gradus::instrument::plugin {

/// Removes a constant that GRADUS_FOR_PLUGIN declared, and gives its text. That is empty if there is none.
std::istringstream take_note(llvm::Module& module, llvm::StringRef name);

} // namespace gradus::instrument::plugin
