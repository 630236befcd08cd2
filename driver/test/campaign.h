// The calls of one function: inputs of growing size, variations of those that got somewhere new, and the
// shrinking of the first that fails.
#pragma once

#include "driver/test/runner.h"
#include "pbt/inputs/premises.h"

namespace gradus::driver::test {

struct CampaignSettings {
    uint64_t seed = 0;
    std::optional<unsigned> cases;
    bool is_strict = false;             ///< `?` excuses nothing.
    std::set<std::string> shared_state; ///< Globals whose first values `?` may rule out.
    /// If set, only a failure of which this is true counts.
    std::function<bool(const Ending&)> is_sought;
    std::optional<Input> first_guess; ///< It guides the first inputs.
};

struct Sample {
    Input input;
    Ending ending;
};

struct Findings {
    unsigned passed = 0, stopped = 0;
    std::map<std::string, unsigned> discards; ///< By their reason.
    std::string obstacle;                     ///< Why inputs could not be generated, if none was.
    std::string undefined;                    ///< A function that some call has needed.
    Coverage coverage;
    std::optional<Sample> failure; ///< Shrunk.
    std::optional<Sample> endless; ///< A small input on which it has not returned.
};

Findings run_campaign(const ir::Module& module, pbt::inputs::Premises premises, Runner& runner,
                      const CampaignSettings& settings, const ir::SourceFiles& files);

} // namespace gradus::driver::test
