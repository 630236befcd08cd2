// What goes to the editor. It waits in a buffer, since an editor that is busy writing may not read.
#pragma once

#include "driver/lsp/protocol.h"

namespace gradus::driver::lsp {

class Client {
public:
    void respond(const Json& id, Json result);
    void refuse(const Json& id, ErrorCode code, const std::string& message);
    void notify(const char* method, Json parameters);
    /// Its answer is ignored.
    void request(const char* method, Json parameters);
    void show(MessageType type, const std::string& message);

    [[nodiscard]] bool has_output() const { return written_ < output_.size(); }
    /// Writes what standard output takes without waiting. False if the editor has gone.
    bool flush();

private:
    void send(Json message);

    std::string output_;
    size_t written_ = 0;
    uint64_t requests_ = 0;
};

} // namespace gradus::driver::lsp
