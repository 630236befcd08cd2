// Tests the properties on one mutant. All of Gradus runs here, so it belongs in a worker.
#pragma once

#include "pbt/host.h"
#include "pbt/judgement.h"

namespace gradus::pbt {

struct Subject;

struct Examination {
    bool is_native = false; ///< With native builds.
    bool infers = false;
    /// Leaves out what cannot bear on this property.
    std::optional<Property> only;

    [[nodiscard]] bool wants(Property property) const { return !only || only == property; }
};

class Examiner {
public:
    /// `announce` is told of each program before Gradus reads it, in case that is the last thing it does.
    Examiner(const Host& host, std::filesystem::path folder, std::function<void(const Mutant&)> announce)
        : host_(host), folder_(std::move(folder)), announce_(std::move(announce)) {}

    /// Throws on some breaches of (g).
    [[nodiscard]] Judgement examine(const Mutant& mutant, const Examination& examination) const;

    /// What the interpreter prints on each input. Nothing if the program is ill-formed.
    [[nodiscard]] Words outputs(const Mutant& mutant) const;

private:
    [[nodiscard]] Subject read(const Mutant& mutant, const char* stem) const;
    [[nodiscard]] std::optional<Finding> test_guarantees(const Subject& subject, Judgement& judgement) const;
    [[nodiscard]] std::optional<Finding> test_inference(const Subject& subject) const;

    // examiner_builds.cpp
    [[nodiscard]] std::optional<Finding> test_builds(const Subject& subject,
                                                     const Examination& examination) const;
    void build(const Subject& subject, Build build) const;
    [[nodiscard]] bool builds_plainly(const Subject& subject) const;
    [[nodiscard]] std::filesystem::path executable() const { return folder_ / "program"; }

    const Host& host_;
    std::filesystem::path folder_;
    std::function<void(const Mutant&)> announce_;
};

} // namespace gradus::pbt
