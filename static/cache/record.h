// What one verification has found, and its form in the cache.
#pragma once

#include "ir/diagnostic.h"
#include "static/cache/anchors.h"
#include "static/module_facts.h"

namespace gradus::verifier {

/// Every member is kept in the cache, with no list of them elsewhere.
struct Judgement {
    std::map<ir::ObligationId, ir::Verdict> verdicts;
    ir::Diagnostics diagnostics;
    // Of a body; see Execution.
    bool is_leak_free = false;
    bool disturbs_ambient = false;
    bool relies_on_quiet = false;
    FunctionFacts shown; ///< Of a group of specification functions.
};

/// Nothing if it refers to something that has no anchor.
std::optional<std::string> to_record(const Judgement& judgement, const Anchors& anchors);

/// Nothing if the record is malformed.
std::optional<Judgement> from_record(std::string_view record, const Anchors& anchors);

} // namespace gradus::verifier
