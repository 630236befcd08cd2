#include "frontend/frontend.h"

#include "frontend/c0/dialect.h"
#include "frontend/lower/unit.h"
#include "frontend/parse/session.h"

#include <fmt/core.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>

namespace gradus::frontend {
namespace {

bool has_error(const ir::Diagnostics& diagnostics) {
    return std::ranges::any_of(
        diagnostics, [](const ir::Diagnostic& each) { return each.severity == ir::Severity::Error; });
}

} // namespace

std::optional<ir::SourceFile> load_source(const std::string& path, ir::Diagnostics& diagnostics) {
    const auto refuse = [&](const std::string& reason) {
        diagnostics.push_back({.id = "input", .message = fmt::format("cannot read '{}': {}", path, reason)});
        return std::nullopt;
    };
    const auto buffer = llvm::MemoryBuffer::getFile(path);
    if (!buffer)
        return refuse(buffer.getError().message());
    llvm::StringRef text = (*buffer)->getBuffer();
    text.consume_front(byte_order_mark);
    if (text.contains('\0'))
        return refuse("it is a binary file, not source text");
    if (text.trim().empty())
        return refuse("the file is empty");
    return ir::SourceFile{.path = path, .text = text.str()};
}

std::unique_ptr<ir::Module> read_module(const std::string& path, const std::vector<std::string>& flags,
                                        ir::SourceFiles& files, ir::Diagnostics& diagnostics,
                                        ir::Expectations* expectations) {
    std::optional<ir::SourceFile> source = load_source(path, diagnostics);
    return source ? read_module(std::move(*source), flags, files, diagnostics, {}, expectations) : nullptr;
}

std::unique_ptr<ir::Module> read_module(ir::SourceFile source, const std::vector<std::string>& flags,
                                        ir::SourceFiles& files, ir::Diagnostics& diagnostics,
                                        std::span<const ir::SourceFile> edited,
                                        ir::Expectations* expectations, std::vector<Inclusion>* inclusions) {
    if (const auto own = std::ranges::find(edited, source.path, &ir::SourceFile::path); own != edited.end())
        source = *own;
    auto module = std::make_unique<ir::Module>();
    module->file = &files.emplace_back(std::move(source));

    ir::Diagnostics found;
    Input input{.file = *module->file,
                .text = module->file->text,
                .flags = flags,
                .edited = edited,
                .inclusions = inclusions};
    if (module->file->path.ends_with(".c0")) {
        c0::Translation translation = c0::translate(*module->file, found);
        module->dialect = input.dialect = ir::Dialect::C0;
        input.text = std::move(translation.text);
        input.prelude = std::move(translation.prelude);
    }
    // An edit moves the tokens after it, so what asks for its column cannot be read.
    if (!edited.empty())
        input.prelude += "\n#define __builtin_COLUMN @\n";
    if (!has_error(found))
        parse(input, files, found, [&](const Parsed& parsed) {
            ir::Expectations stated = lower_unit(parsed, *module, files, found);
            if (expectations != nullptr)
                *expectations = std::move(stated);
        });

    diagnostics.insert(diagnostics.end(), found.begin(), found.end());
    return has_error(found) ? nullptr : std::move(module);
}

} // namespace gradus::frontend
