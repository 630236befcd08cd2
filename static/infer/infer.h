// Finds what `?` may stand for. Guesses are written into a copy of the source, which is read and verified
// like any other, so nothing that leads up to them is trusted.
#pragma once

#include "static/verify.h"

#include <functional>
#include <span>

namespace gradus::infer {

/// Reads the module again, with these texts for some of its files. Null if that has errors.
using Reader = std::function<std::unique_ptr<ir::Module>(std::span<const ir::SourceFile> texts,
                                                         ir::SourceFiles&, ir::Diagnostics&)>;

enum class Purpose {
    /// Every guess must be proved, so that the program means what it did. Headers get guesses too.
    Prove,
    /// A `requires` may also stay checked, where it only names memory that the function is sure to use.
    Propose,
};

struct Task {
    const ir::Module& module;
    const ir::Verdicts& verdicts; ///< Of a run that was not strict, and found no error.
    Reader read;
    verifier::Jobs jobs = 1;
    bool may_be_included = false; ///< Then its `static` functions may have callers that are not seen.
    /// If set, only this function is annotated, and others may have errors.
    std::optional<std::string> function;
    verifier::Cache* cache = nullptr; ///< If set, the trials keep their results here.
};

/// Verifies the module, and strikes out the checks that inference proves too.
verifier::Result verify(const ir::Module& module, const verifier::Options& options, const Reader& read);

struct Insertion {
    size_t offset; ///< In the text of the module's file.
    std::string text;
};

struct Annotation {
    std::string function;
    std::string keyword;
    ir::Location location; ///< Of the function or the loop.
    /// The checks that would come back without it, and without the others that rest on it.
    std::vector<ir::ObligationId> removes;
};

struct Proposal {
    std::vector<Insertion> insertions; ///< In order.
    std::vector<Annotation> annotations;
    size_t checks_before = 0, checks_after = 0;
};

/// Annotations for the module's own file, with which it verifies and has fewer checks.
Proposal propose(const Task& task);

std::string with_insertions(std::string_view text, std::span<const Insertion> insertions);

} // namespace gradus::infer
