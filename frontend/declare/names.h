// Names for generated C. The user's own are kept wherever they stay unambiguous.
#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <unordered_set>

namespace gradus::frontend {

class FileNames {
public:
    /// `is_written` says whether the translation unit has an identifier anywhere.
    explicit FileNames(std::function<bool(const std::string&)> is_written)
        : is_written_(std::move(is_written)) {}

    /// Notes a name of file scope, which no local may hide.
    void reserve(std::string name) { reserved_.insert(std::move(name)); }
    /// Reserves a new name that is like `stem`.
    std::string invent(const std::string& stem);

private:
    friend class LocalNames;

    std::function<bool(const std::string&)> is_written_;
    std::unordered_set<std::string> reserved_;
    std::unordered_set<std::string> invented_locals_;
    std::unordered_map<std::string, unsigned> counters_;
};

/// The variables, or the labels, of one function.
class LocalNames {
public:
    explicit LocalNames(FileNames& file) : file_(file) {}

    /// The user's name if it is free, and otherwise one like it.
    std::string claim(const std::string& name);
    /// `stem`, or `stem_2`, ...: whichever the user has not written.
    std::string invent(const std::string& stem);

private:
    FileNames& file_;
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, unsigned> counters_;
};

} // namespace gradus::frontend
