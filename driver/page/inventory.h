// All that the page marks in the source, as one flat list.
#pragma once

#include "driver/report.h"

namespace gradus::driver::page {

struct Item {
    enum class Kind {
        Proved,
        Checked,
        Tested,
        Failed,
        Trusted,
        BuiltIn, ///< A use of a built-in contract.
        // Checks that are no obligations. Only a profile tells of them.
        Entry,
        Return,
    };

    Kind kind;
    /// Of what is trusted, `text` is the name, and `related_text` says what sort of thing it is.
    ir::Obligation obligation;
    std::optional<size_t> function;
    std::optional<uint64_t> runs; ///< If a profile has counted it.
    size_t copies = 1;

    [[nodiscard]] bool is_trusted() const { return kind == Kind::Trusted || kind == Kind::BuiltIn; }
    /// Whether a gradual build tests it.
    [[nodiscard]] bool is_check() const {
        return kind == Kind::Checked || kind == Kind::Entry || kind == Kind::Return;
    }
};

std::string_view to_string(Item::Kind kind);

class Inventory {
public:
    struct Function {
        std::string name;
        ir::Location location;
        bool is_predicate = false;
    };

    Inventory(const Report& report, const std::vector<Trusted>& trusted);

    std::vector<Function> functions;
    std::vector<Item> items;                  ///< Obligations come first, in the order of the report.
    std::vector<const ir::SourceFile*> files; ///< Those that hold any of this, and the units' own.

    /// Of those with the name, the one in `file` if there is one.
    [[nodiscard]] std::optional<size_t> find_function(const std::string& name,
                                                      const ir::SourceFile* file) const;
    size_t add_function(Function function);

    /// Makes one item of those that nobody could tell apart, as a macro makes them.
    void join_copies();

private:
    void add_trusted(const Trusted& item);

    std::map<std::pair<std::string, const ir::SourceFile*>, size_t> by_name_; ///< Null stands for any file.
};

} // namespace gradus::driver::page
