// Makes the numbered cases of a campaign.
#pragma once

#include "pbt/examiner.h"

namespace gradus::pbt {

struct Sources {
    uint64_t seed = 0;
    std::vector<Mutant> programs; ///< To mutate.
    bool generates = true;
    double native_percent = 0;
};

struct Case {
    Mutant mutant;
    Examination examination;
};

/// It depends on nothing but the sources and the number.
Case make_case(const Sources& sources, uint64_t number, const Examiner& examiner);

} // namespace gradus::pbt
