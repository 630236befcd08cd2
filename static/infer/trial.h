// Reads and verifies the module with guesses in it.
#pragma once

#include "static/cache/memory_cache.h"
#include "static/infer/annotate.h"

namespace gradus::infer {

/// By source name.
using FunctionNames = std::set<std::string>;

struct Reading {
    ir::SourceFiles files;
    std::unique_ptr<ir::Module> module; ///< Null if the annotated text has errors.
    verifier::Result result;

    /// By a guess's index, the functions in which it is not proved, and has to be.
    std::map<size_t, FunctionNames> broken;
    /// The functions with an error at an obligation of their own.
    FunctionNames rejected;
    /// For each obligation of the module, the guess that it is for.
    std::vector<std::optional<size_t>> guess_of;
    /// For each obligation of the original, whether it is proved.
    std::vector<bool> is_proved;
    /// The checks that remain in each function, without those of broken guesses.
    std::map<std::string, size_t> checks;

    /// If so, the annotated program stops where the original does, or at a needed guess before that.
    [[nodiscard]] bool is_sound() const { return module != nullptr && broken.empty() && rejected.empty(); }
};

class Trials {
public:
    Trials(const Task& task, Purpose purpose) : annotator(task.module), task_(task), purpose_(purpose) {}

    [[nodiscard]] std::unique_ptr<Reading> read(const Guesses& guesses, Layout layout = Layout::Inline);

    const Annotator annotator;

private:
    void assess(const Guesses& guesses, Reading& reading) const;

    const Task& task_;
    Purpose purpose_;
    verifier::MemoryCache memory_; ///< Most functions are the same from one reading to the next.
};

} // namespace gradus::infer
