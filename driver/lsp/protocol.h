// The vocabulary of the Language Server Protocol, version 3.17.
#pragma once

#include <nlohmann/json.hpp>

#include <stdexcept>

namespace gradus::driver::lsp {

using Json = nlohmann::json;

enum class ErrorCode {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    ServerNotInitialized = -32002,
    RequestFailed = -32803,
    ContentModified = -32801,
    RequestCancelled = -32800,
};

/// Ends the handling of one message.
struct ProtocolError : std::runtime_error {
    ProtocolError(ErrorCode code, const std::string& message) : runtime_error(message), code(code) {}
    ErrorCode code;
};

enum class DiagnosticSeverity { Error = 1, Warning, Information, Hint };
enum class MessageType { Error = 1, Warning, Info };

inline constexpr const char* infer_command_name = "gradus.infer";

/// What a JSON pointer leads to; null if nothing.
inline const Json& lookup(const Json& whole, const char* pointer) {
    static const Json nothing;
    const Json::json_pointer path(pointer);
    return whole.contains(path) ? whole.at(path) : nothing;
}

} // namespace gradus::driver::lsp
