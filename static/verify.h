#pragma once

#include "ir/diagnostic.h"
#include "ir/program.h"
#include "static/cache/cache.h"
#include "static/jobs.h"

#include <optional>
#include <string>

namespace gradus::verifier {

struct Judgement;
struct ModuleFacts;
struct Result;

/// Is told, on any thread, of the bodies that are to be verified and of each that has been.
class Progress {
public:
    virtual ~Progress() = default;

    virtual void expect_functions(size_t count) = 0;
    virtual void finish_function() = 0;
};

/// Sees findings as they are made, on any thread, since an editor cannot wait for the slowest body. They may
/// yet change.
class Preview {
public:
    virtual ~Preview() = default;

    /// Of the bodies that the cache lacks, those of lower rank are begun first.
    [[nodiscard]] virtual size_t rank(const ir::Function& function) const = 0;
    /// All but the bodies have been verified.
    virtual void begin_bodies(const Result& so_far) = 0;
    /// Only the first judgement of a body has diagnostics that count.
    virtual void finish_body(const ir::Function& function, const Judgement& judgement) = 0;
};

struct Options {
    bool strict = false; ///< Every remaining check is an error, and has the status Failed.
    /// Verify only the function with this source name, and the predicates. Other obligations stay Checked.
    std::optional<std::string> function;

    // Verdicts and diagnostics do not depend on these.
    Jobs jobs = 1;
    Cache* cache = nullptr;
    Progress* progress = nullptr;
    Preview* preview = nullptr;

    [[nodiscard]] bool selects(const ir::Function& candidate) const {
        return !function || *function == candidate.source_name;
    }
};

struct Result {
    ir::Verdicts verdicts;
    ir::Diagnostics diagnostics; ///< In source order. It has an error if any obligation is Failed.
    /// The functions whose bodies were verified, and those whose findings all came from the cache.
    std::vector<const ir::Function*> verified, reused;
    std::shared_ptr<const ModuleFacts> facts; ///< With which a body may be run over again.
};

/// Proves what it can of the module's obligations.
Result verify(const ir::Module& module, const Options& options);

} // namespace gradus::verifier
