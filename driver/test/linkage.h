// Which files need each other, and what a call of a function can lead to.
#pragma once

#include "driver/sources.h"
#include "ir/program.h"

namespace gradus::driver::test {

struct File {
    Source source;
    std::unique_ptr<ir::Module> module;
};

class Linkage {
public:
    /// `files` must outlive it. With `links_foreign_code`, whatever they leave undefined is defined
    /// elsewhere.
    Linkage(const std::vector<File>& files, bool links_foreign_code);

    /// The file and all that it needs, itself first.
    [[nodiscard]] std::vector<size_t> closure(size_t file) const;
    /// Whether no two of the files define one symbol.
    [[nodiscard]] bool can_link(const std::set<size_t>& files) const;

    /// Whether only the C library could still define it.
    [[nodiscard]] bool may_be_undefined(const ir::Function& function) const;
    /// The names of such functions and objects. As weak symbols, they do not keep the file from linking.
    [[nodiscard]] std::vector<std::string> loose_ends(size_t file) const;

    /// The globals that the call can reach, and that other code may have set before it.
    [[nodiscard]] std::set<std::string> shared_state(const ir::Function& function) const;
    /// An object that the call can reach, and that nothing defines; empty if none.
    [[nodiscard]] std::string undefined_object(const ir::Function& function) const;

private:
    struct Uses {
        std::set<const ir::Function*> functions;
        std::set<const ir::Variable*> objects;
    };

    [[nodiscard]] bool is_undefined(const ir::Variable& variable) const;
    [[nodiscard]] Uses reach(const ir::Function& function) const;

    const std::vector<File>& files_;
    bool links_foreign_code_;
    std::multimap<std::string, size_t> definers_; ///< Of external symbols.
    std::multimap<std::string, const ir::Function*> bodies_;
    std::map<const ir::Function*, Uses> uses_;
};

bool defines_main(const ir::Module& module);

} // namespace gradus::driver::test
