#include "pbt/messages.h"

#include <nlohmann/json.hpp>

using Json = nlohmann::json;

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
    static void to_json(Json& json, const std::optional<T>& value) { json = value ? Json(*value) : Json(); }
    static void from_json(const Json& json, std::optional<T>& value) {
        value = json.is_null() ? std::nullopt : std::optional(json.get<T>());
    }
};

template <class First, class Second>
struct nlohmann::adl_serializer<std::variant<First, Second>> {
    static void to_json(Json& json, const std::variant<First, Second>& value) {
        std::visit([&](const auto& held) { json = Json::array({value.index(), held}); }, value);
    }
    static void from_json(const Json& json, std::variant<First, Second>& value) {
        if (json.at(0) == 0)
            value = json.at(1).get<First>();
        else
            value = json.at(1).get<Second>();
    }
};

namespace gradus::pbt {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mutant, text, dialect, flags, inputs, weakening, history)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Examination, is_native, infers, only)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Case, mutant, examination)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Testimony, judge, says)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, property, mutant, verdicts, weaker_text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Judgement, outcome, kind, history, runs, was_weakened, was_built, finding)

namespace {

/// CBOR, unlike JSON, keeps bytes that are not UTF-8.
std::string to_bytes(const Json& json) {
    std::string bytes;
    Json::to_cbor(json, bytes);
    return bytes;
}

} // namespace

std::string encode(const Task& task) {
    return to_bytes(task);
}

std::string encode(const Reply& reply) {
    return to_bytes(reply);
}

Task decode_task(const std::string& bytes) {
    return Json::from_cbor(bytes).get<Task>();
}

Reply decode_reply(const std::string& bytes) {
    return Json::from_cbor(bytes).get<Reply>();
}

} // namespace gradus::pbt
