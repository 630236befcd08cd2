#include "frontend/input_file.h"

#include <fmt/core.h>
#include <llvm/Support/MemoryBuffer.h>

namespace gradus::frontend {

std::optional<std::string> read_input(const std::string& path, ir::Diagnostics& diagnostics) {
    const auto buffer = llvm::MemoryBuffer::getFile(path);
    if (!buffer)
        return refuse_input(path, buffer.getError().message(), diagnostics);
    llvm::StringRef text = (*buffer)->getBuffer();
    text.consume_front(byte_order_mark);
    return text.str();
}

std::nullopt_t refuse_input(const std::string& path, const std::string& reason,
                            ir::Diagnostics& diagnostics) {
    diagnostics.push_back({.id = "input", .message = fmt::format("cannot read '{}': {}", path, reason)});
    return std::nullopt;
}

} // namespace gradus::frontend
