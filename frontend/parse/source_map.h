#pragma once

#include "frontend/inclusion.h"

#include <clang/Basic/SourceLocation.h>

#include <map>

namespace clang {
class LangOptions;
}

namespace gradus::frontend {

/// A piece of the source.
struct Site {
    ir::Location location;
    std::string text; ///< On one line.
};

/// Turns Clang's locations into the IR's. What comes from the body of a macro lies at the macro's use.
class SourceMap {
public:
    SourceMap(const clang::SourceManager& manager, const clang::LangOptions& language,
              const ir::SourceFile& main_file, ir::SourceFiles& files)
        : manager_(manager), language_(language), main_file_(main_file), files_(files) {}

    ir::Location locate(clang::SourceRange tokens);
    /// Of bytes that lie in one file.
    ir::Location locate_bytes(clang::SourceLocation begin, clang::SourceLocation end);
    Site site(clang::SourceRange tokens);
    [[nodiscard]] std::string_view text(clang::SourceLocation begin, clang::SourceLocation end);
    std::vector<Inclusion> inclusions();

    [[nodiscard]] bool is_in_system_header(clang::SourceLocation location) const;
    /// Whether the token is written earlier in the same file, as the name of a macro is before its arguments.
    [[nodiscard]] bool is_written_before(clang::SourceLocation token, clang::SourceLocation place) const;

private:
    struct File {
        const ir::SourceFile* file = nullptr;
        unsigned skipped = 0; ///< The bytes of a byte-order mark.
    };

    const File& file(clang::FileID id);
    [[nodiscard]] clang::CharSourceRange bytes_of(clang::SourceRange tokens) const;

    const clang::SourceManager& manager_;
    const clang::LangOptions& language_;
    const ir::SourceFile& main_file_;
    ir::SourceFiles& files_;
    std::map<clang::FileID, File> known_;
};

} // namespace gradus::frontend
