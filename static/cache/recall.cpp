#include "static/cache/recall.h"

namespace gradus::verifier {

Recalled recall(Cache* cache, const Subject& subject, const ModuleFacts& facts,
                const std::function<Judgement()>& judge) {
    if (cache == nullptr)
        return {judge ? judge() : Judgement()};
    const Key key = key_of(subject, facts);
    if (const std::optional<std::string> record = cache->find(key.bytes))
        if (std::optional<Judgement> judgement = from_record(*record, key.anchors))
            return {std::move(*judgement), true};
    if (!judge)
        return {};
    Judgement judgement = judge();
    if (const std::optional<std::string> record = to_record(judgement, key.anchors))
        cache->keep(key.bytes, *record);
    return {std::move(judgement)};
}

} // namespace gradus::verifier
