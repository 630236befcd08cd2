#include "driver/files.h"

#include "driver/failure.h"
#include "frontend/input_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>

namespace gradus::driver {
namespace {

namespace fs = std::filesystem;

BadInput cannot(std::string_view verb, const fs::path& path, std::string_view reason) {
    return BadInput(fmt::format("cannot {} '{}': {}", verb, path.string(), reason));
}

/// Symbolic links are followed, so that it is the file that is replaced and not the link.
fs::path file_to_replace(const fs::path& path, const Arguments& inputs) {
    if (!path.has_filename() || fs::is_directory(path))
        throw cannot("write", path, "it is not the name of a file");
    std::error_code either_is_missing;
    for (const std::string& input : inputs)
        if (fs::equivalent(path, input, either_is_missing))
            throw cannot("write", path, "it is an input");
    return fs::weakly_canonical(fs::absolute(path));
}

} // namespace

std::string read_file(const fs::path& path) {
    std::ifstream in(path, std::ios::binary);
    std::string text;
    std::array<char, 1 << 16> block;
    while (in.read(block.data(), block.size()).gcount() > 0)
        text.append(block.data(), static_cast<size_t>(in.gcount()));
    if (!in.eof())
        throw cannot("read", path, std::strerror(errno));
    return text;
}

std::string without_byte_order_mark(std::string text) {
    if (text.starts_with(frontend::byte_order_mark))
        text.erase(0, frontend::byte_order_mark.size());
    return text;
}

void write_file(const fs::path& path, std::string_view text) {
    std::ofstream out(path, std::ios::binary);
    out << text;
    out.close();
    if (!out)
        throw cannot("write", path, std::strerror(errno));
}

void protect_source_file(const fs::path& output, bool is_c) {
    static constexpr std::array of_sources = {".c0",    ".cc", ".cpp", ".cxx", ".h",
                                              ".heyvl", ".hh", ".hpp", ".S"};
    if (fs::is_other(output))
        return;
    const std::string extension = fs::weakly_canonical(output).extension();
    if (std::ranges::find(of_sources, extension) != of_sources.end() || (extension == ".c" && !is_c))
        throw cannot("write", output, "it is named like a source file");
}

OutputFile::OutputFile(const fs::path& path, const Arguments& inputs)
    : is_stream(fs::is_other(path)), target(is_stream ? path : file_to_replace(path, inputs)),
      drafts(is_stream ? fs::temp_directory_path() : target.parent_path()) {}

void OutputFile::commit(std::string_view text) {
    write_file(draft(), text);
    commit();
}

void OutputFile::commit() {
    if (is_stream)
        write_file(target, read_file(draft()));
    else
        fs::rename(draft(), target);
}

} // namespace gradus::driver
