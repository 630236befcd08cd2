#include "frontend/cc/cc.h"
#include "frontend/cc/words.h"
#include "frontend/project/database.h"

namespace gradus::frontend::cc {

Adapted adapt_to_clang(const Arguments& arguments) {
    namespace options = clang::driver::options;
    const Words words = as_words(arguments);
    unsigned missing = 0;
    const llvm::opt::InputArgList parsed = parse_words(words, &missing);
    if (missing > 0)
        return {arguments};

    Adapted adapted;
    for (const llvm::opt::Arg* argument : parsed) {
        const llvm::opt::Option& option = argument->getOption();
        const bool makes_errors = option.matches(options::OPT_pedantic_errors) ||
                                  llvm::StringRef(words[argument->getIndex()]).starts_with("-Werror");
        llvm::opt::ArgStringList rendered;
        argument->render(parsed, rendered);
        if (option.matches(options::OPT_UNKNOWN) || option.hasFlag(options::Unsupported) ||
            option.matches(options::OPT_fopenmp))
            adapted.unknown.insert(adapted.unknown.end(), rendered.begin(), rendered.end());
        else if (option.matches(options::OPT_include)) // Clang's driver would take GCC's precompiled header.
            adapted.arguments.insert(adapted.arguments.end(),
                                     {"-Xclang", "-include", "-Xclang", argument->getValue()});
        else if (!makes_errors && !option.matches(options::OPT_mtune_EQ))
            adapted.arguments.insert(adapted.arguments.end(), rendered.begin(), rendered.end());
    }
    adapted.arguments.insert(adapted.arguments.end(), leniencies.begin(), leniencies.end());
    // The other compiler links, and could not read Clang's bitcode.
    adapted.arguments.insert(adapted.arguments.end(),
                             {"-fno-lto", "-Qunused-arguments", "-Wno-unknown-warning-option",
                              "-Wno-ignored-optimization-argument"});
    return adapted;
}

} // namespace gradus::frontend::cc
