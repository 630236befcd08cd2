#include "frontend/frontend.h"

#include "frontend/c0/dialect.h"
#include "frontend/input_file.h"
#include "frontend/lower/unit.h"
#include "frontend/parse/session.h"
#include "ir/errors.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace gradus::frontend {
namespace {} // namespace

std::optional<ir::SourceFile> load_source(const std::string& path, ir::Diagnostics& diagnostics) {
    std::optional<std::string> text = read_input(path, diagnostics);
    if (!text)
        return std::nullopt;
    if (llvm::StringRef(*text).contains('\0'))
        return refuse_input(path, "it is a binary file, not source text", diagnostics);
    if (llvm::StringRef(*text).trim().empty())
        return refuse_input(path, "the file is empty", diagnostics);
    return ir::SourceFile{.path = path, .text = std::move(*text)};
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
