// Messages in a stream of bytes: headers, an empty line, and JSON.
#pragma once

#include "driver/lsp/protocol.h"

#include <optional>

namespace gradus::driver::lsp {

std::string framed(const Json& message);

class FrameReader {
public:
    /// Reads once from the descriptor. False at the end of its data.
    bool fill_from(int descriptor);

    /// Nothing until a whole one has come. Throws ProtocolError for a bad one, and goes on after it.
    std::optional<Json> next();

private:
    bool read_header();

    std::string buffer_;
    size_t start_ = 0; ///< Of what has not been taken.
    std::optional<size_t> body_length_;
};

} // namespace gradus::driver::lsp
