// A command line as Clang's driver takes it.
#pragma once

#include <clang/Driver/Options.h>
#include <llvm/Option/ArgList.h>

namespace gradus::frontend {

using Words = llvm::SmallVector<const char*, 0>;

/// They point into the arguments.
inline Words as_words(llvm::ArrayRef<std::string> arguments) {
    Words words;
    for (const std::string& argument : arguments)
        words.push_back(argument.c_str());
    return words;
}

/// `missing` gets the number of values that the last option lacks.
inline llvm::opt::InputArgList parse_words(llvm::ArrayRef<const char*> words, unsigned* missing = nullptr) {
    unsigned index = 0;
    unsigned ignored = 0;
    return clang::driver::getDriverOptTable().ParseArgs(
        words, index, missing != nullptr ? *missing : ignored,
        llvm::opt::Visibility(clang::driver::options::ClangOption));
}

} // namespace gradus::frontend
