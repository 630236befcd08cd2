#include "frontend/parse/character_macros.h"

#include "frontend/library/headers.h"

#include <llvm/Support/Path.h>

namespace gradus::frontend {
namespace {

class CharacterMacros : public clang::PPCallbacks {
public:
    explicit CharacterMacros(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

    void MacroDefined(const clang::Token& name, const clang::MacroDirective* directive) override {
        const clang::SourceManager& sources = preprocessor_.getSourceManager();
        const clang::SourceLocation location = name.getLocation();
        if (!directive->getMacroInfo()->isFunctionLike() || !sources.isInSystemHeader(location) ||
            llvm::sys::path::filename(sources.getFilename(location)) != "ctype.h" ||
            library::find_entry(name.getIdentifierInfo()->getName()) == nullptr)
            return;
        clang::MacroInfo* itself = preprocessor_.AllocateMacroInfo(location);
        itself->setTokens(name, preprocessor_.getPreprocessorAllocator());
        itself->setDefinitionEndLoc(location);
        preprocessor_.appendDefMacroDirective(name.getIdentifierInfo(), itself);
    }

private:
    clang::Preprocessor& preprocessor_;
};

} // namespace

std::unique_ptr<clang::PPCallbacks> expose_character_calls(clang::Preprocessor& preprocessor) {
    return std::make_unique<CharacterMacros>(preprocessor);
}

} // namespace gradus::frontend
