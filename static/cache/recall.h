#pragma once

#include "static/cache/cache.h"
#include "static/cache/key.h"
#include "static/cache/record.h"

namespace gradus::verifier {

struct Recalled {
    Judgement judgement;
    bool is_reused = false;
};

/// What `judge` gives, which must depend on nothing but the subject and the facts. `cache` may be null.
/// With no `judge` it only looks in the cache.
Recalled recall(Cache* cache, const Subject& subject, const ModuleFacts& facts,
                const std::function<Judgement()>& judge);

} // namespace gradus::verifier
