// The files under test, read and then built with their harness.
#pragma once

#include "driver/test/campaign.h"

namespace gradus::driver::test {

struct Target {
    size_t file;
    const ir::Function* function;
    std::string hindrance; ///< Why it cannot be called; empty if it can.
    std::optional<pbt::inputs::Premises> premises;
    std::set<std::string> shared_state; ///< The globals of which its `?` may speak.
    std::filesystem::path executable;
};

class Workbench {
public:
    /// `options` must outlive it. What is wrong with the files goes to `diagnostics`.
    Workbench(const Options& options, ir::Diagnostics& diagnostics);

    [[nodiscard]] Target target(size_t file, const ir::Function& function) const;
    /// Only once. It changes the IR.
    void build(std::vector<Target>& targets);
    /// Milliseconds of processor time for one call.
    [[nodiscard]] unsigned time_limit(const Target& target) const;

    const Options& options;
    ir::SourceFiles texts;
    std::vector<File> files;
    std::vector<bool> is_chosen; ///< The other files of a project only serve as callees.
    std::optional<Linkage> linkage;
    Harness harness;

private:
    void build_program(const std::set<size_t>& members, const std::filesystem::path& executable) const;

    TemporaryDirectory folder_;
};

/// Builds with every check, and unless the user asks for it with no optimisation, which would take longer
/// than the runs. The guard is linked too, unless `options` allow effects.
void build_for_testing(Inputs inputs, const std::vector<const ir::Module*>& modules,
                       const std::filesystem::path& executable, const TestOptions& options, unsigned jobs);

} // namespace gradus::driver::test
