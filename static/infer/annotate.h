// Writes guesses into the source.
#pragma once

#include "static/infer/guess.h"
#include "static/infer/infer.h"
#include "static/infer/line_index.h"

#include <map>

namespace gradus::infer {

enum class Layout {
    Inline, ///< No line is added, so `__LINE__` keeps its values.
    OwnLines,
};

struct Annotated {
    struct Mark {
        size_t begin, end; ///< In the new text.
        size_t guess;
    };
    struct File {
        ir::SourceFile source;
        std::vector<Insertion> insertions;
        std::vector<Mark> marks; ///< In order.
    };

    std::vector<File> files;
};

class Annotator {
public:
    explicit Annotator(const ir::Module& module);

    [[nodiscard]] Annotated annotate(const Guesses& guesses, Layout layout) const;
    [[nodiscard]] ir::Location location_of(const Site& site) const;

private:
    struct Place {
        ir::Header header;
        bool has_clauses = false; ///< New ones follow them.
        bool has_unknown = false; ///< The site's own clause says `?` already.
    };

    std::map<Site, Place> places_;
};

std::string_view keyword_of(Site::Kind kind);

/// Whether it may need parentheses beside `&&`.
bool binds_loosely(std::string_view conjunct);

std::string line_break_of(const ir::SourceFile& file);

} // namespace gradus::infer
