// What a plain build inlines should be inlined here too, although checks make each function longer.
#include "instrument/cleared.h"
#include "instrument/plugin/markers.h"
#include "instrument/plugin/steps.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace gradus::instrument::plugin {

bool discount_reports(llvm::Module& module) {
    for (llvm::Function& function : module) {
        const llvm::StringRef name = function.getName();
        // These also pay back the arithmetic and the branch before them.
        if (name.starts_with("gradus_fail_"))
            function.addFnAttr("call-inline-cost", "-20");
        else if (name.starts_with("gradus_") && function.hasFnAttribute(llvm::Attribute::Cold))
            function.addFnAttr("call-inline-cost", "-10");
    }
    return true;
}

bool favour_calls_on_locals(llvm::Function& function, llvm::FunctionAnalysisManager&) {
    if (function.hasOptSize())
        return false;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        if (marker_of(instruction) != Marker::Local ||
            size_of_local(llvm::cast<llvm::CallInst>(instruction)) > largest_cleared)
            continue;
        // Inlining may make the local private, which the inliner cannot know.
        for (llvm::User* user : instruction.users())
            if (auto* call = llvm::dyn_cast<llvm::CallInst>(user);
                call != nullptr && marker_of(*call) == Marker::None)
                call->addFnAttr(llvm::Attribute::get(call->getContext(), "function-inline-threshold", "500"));
    }
    return false;
}

} // namespace gradus::instrument::plugin
