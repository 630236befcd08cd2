#include "driver/lsp/frames.h"

#include "driver/json.h"
#include "driver/lsp/text.h"

#include <boost/algorithm/string/find.hpp>
#include <fmt/core.h>
#include <unistd.h>

#include <charconv>

namespace gradus::driver::lsp {
namespace {

constexpr size_t read_size = size_t{1} << 16;
constexpr size_t longest_header = size_t{1} << 12;
constexpr size_t longest_body = size_t{256} << 20;

/// Editors send what their buffers hold. Each repair keeps the number of characters.
std::string with_valid_unicode(std::string_view body) {
    const auto is_escape = [&](size_t at, std::string_view second_digits) {
        return at + 6 <= body.size() && body.substr(at, 2) == "\\u" && (body[at + 2] | ' ') == 'd' &&
               second_digits.find(static_cast<char>(body[at + 3] | ' ')) != std::string_view::npos;
    };
    std::string valid;
    for (size_t at = 0, size = 0; at < body.size(); at += size) {
        const bool is_high = is_escape(at, "89ab");
        const bool is_pair = is_high && is_escape(at + 6, "cdef");
        const bool is_lone = !is_pair && (is_high || is_escape(at, "cdef"));
        size = is_pair                        ? 12
               : is_lone                      ? 6
               : body.substr(at, 2) == "\\\\" ? 2
                                              : character_size(body.substr(at));
        const bool is_stray = size == 1 && static_cast<unsigned char>(body[at]) >= 0x80;
        valid += is_lone ? "\\ufffd" : is_stray ? "_" : body.substr(at, size);
    }
    return valid;
}

} // namespace

std::string framed(const Json& message) {
    const std::string body = on_one_line(message);
    return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

bool FrameReader::fill_from(int descriptor) {
    buffer_.erase(0, std::exchange(start_, 0));
    const size_t size = buffer_.size();
    buffer_.resize(size + read_size);
    const ssize_t count = read(descriptor, buffer_.data() + size, read_size);
    const bool may_go_on = count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
    buffer_.resize(size + static_cast<size_t>(std::max<ssize_t>(count, 0)));
    return may_go_on;
}

/// The length may follow anything, so that one bad message does not put all the later ones out of step.
bool FrameReader::read_header() {
    const std::string_view rest = std::string_view(buffer_).substr(start_);
    const size_t end = rest.find("\r\n\r\n");
    if (end == std::string_view::npos) {
        start_ += rest.size() - std::min(rest.size(), longest_header);
        return false;
    }
    start_ += end + 4;
    const std::string_view header = rest.substr(0, end);
    const auto name = boost::ifind_last(header, "Content-Length:");
    const char* digits = std::find_if(name.end(), header.end(), [](char each) { return each != ' '; });
    size_t length = 0;
    if (name.empty() || std::from_chars(digits, header.end(), length).ec != std::errc() ||
        length > longest_body)
        throw ProtocolError(ErrorCode::ParseError,
                            fmt::format("a message needs a Content-Length of at most {}", longest_body));
    body_length_ = length;
    return true;
}

std::optional<Json> FrameReader::next() {
    if ((!body_length_ && !read_header()) || buffer_.size() - start_ < *body_length_)
        return std::nullopt;
    const std::string_view body = std::string_view(buffer_).substr(start_, *body_length_);
    start_ += body.size();
    body_length_.reset();
    try {
        return Json::parse(with_valid_unicode(body));
    } catch (const Json::exception& error) {
        throw ProtocolError(ErrorCode::ParseError, error.what());
    }
}

} // namespace gradus::driver::lsp
