#include "pbt/retrial.h"

#include "pbt/behaviour.h"
#include "pbt/shrink.h"
#include "pbt/workers.h"

namespace gradus::pbt {
namespace {

/// Examines variants of one finding, as cheaply as still shows it.
class Retrial {
public:
    Retrial(const Host& host, const Finding& finding) : workers_(host, no_sources_, 1) {
        examination_.only = finding.property;
        examination_.infers = finding.property == Property::Inference;
        examination_.is_native = !judge(finding.mutant).finding;
        if (finding.property == Property::Robustness && examination_.is_native)
            examination_.infers = !judge(finding.mutant).finding;
    }

    Judgement judge(const Mutant& mutant) {
        workers_.start(0, Case{mutant, examination_});
        return workers_.finish().second;
    }

private:
    Sources no_sources_;
    Workers workers_;
    Examination examination_;
};

/// Whether shrinking may go from one finding to the other.
bool is_like(const Finding& smaller, const Finding& larger) {
    const std::string& now = smaller.verdicts[0].says;
    const std::string& before = larger.verdicts[0].says;
    // After a step to an endless run, every later step would wait for its time limit.
    if (smaller.property != larger.property || (now.starts_with(endless) && !before.starts_with(endless)))
        return false;
    return larger.property != Property::Robustness || now == before;
}

} // namespace

Finding minimise(const Host& host, Finding finding) {
    if (finding.verdicts[0].says.ends_with(out_of_time)) // Each step would take as long.
        return finding;
    Retrial retrial(host, finding);
    const Mutant original = finding.mutant;
    shrink(original.text, original.dialect, [&](const std::string& text) {
        Mutant smaller = original;
        smaller.text = text;
        std::optional<Finding> found = retrial.judge(smaller).finding;
        const bool is_same = found && is_like(*found, finding);
        if (is_same)
            finding = std::move(*found);
        return is_same;
    });
    return finding;
}

Summary replay(const Host& host, const Discovery& saved) {
    Summary summary;
    summary.count(saved.case_number, Retrial(host, saved.finding).judge(saved.finding.mutant));
    for (Discovery& again : summary.discoveries) {
        again.source_path = saved.source_path;
        again.record_path = saved.record_path;
    }
    return summary;
}

} // namespace gradus::pbt
