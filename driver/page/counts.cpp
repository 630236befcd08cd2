#include "driver/page/counts.h"

#include "driver/failure.h"
#include "driver/files.h"
#include "driver/places.h"
#include "driver/sources.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace gradus::driver::page {
namespace {

namespace fs = std::filesystem;
using instrument::CheckName;
using instrument::CountedUnit;

/// Tells which file of the report a file of the profile is.
class FileMatcher {
public:
    FileMatcher(const Profile& profile, const std::vector<const ir::SourceFile*>& files) {
        for (const ir::SourceFile* file : files) {
            Known& known = known_.emplace_back(Known{file, fs::absolute(file->path).lexically_normal()});
            by_digest_.emplace(instrument::digest_of(*file), &known);
            by_name_.emplace(known.path.filename(), &known);
        }
        for (const CountedUnit& unit : profile)
            for (const CountedUnit::File& file : unit.files)
                if (Known* same = likest(by_digest_, file.digest, file.path))
                    same->best_likeness = std::max(same->best_likeness, common_ending(same->path, file.path));
    }

    [[nodiscard]] const ir::SourceFile* with_same_text(const CountedUnit::File& file) const {
        const Known* same = likest(by_digest_, file.digest, file.path);
        return same != nullptr ? same->file : nullptr;
    }

    /// The file of its name, unless the profile shows that one to be another file.
    [[nodiscard]] const ir::SourceFile* with_other_text(const CountedUnit::File& file) const {
        const Known* namesake = likest(by_name_, fs::path(file.path).filename(), file.path);
        const bool is_changed = namesake != nullptr && with_same_text(file) == nullptr &&
                                common_ending(namesake->path, file.path) >= namesake->best_likeness;
        return is_changed ? namesake->file : nullptr;
    }

private:
    struct Known {
        const ir::SourceFile* file;
        fs::path path;
        ptrdiff_t best_likeness = 0; ///< To a file of the profile with its text.
    };

    static Known* likest(const auto& index, const auto& key, const fs::path& path) {
        const auto [first, last] = index.equal_range(key);
        const auto best = std::ranges::max_element(
            first, last, {}, [&](const auto& each) { return common_ending(each.second->path, path); });
        return best != last ? best->second : nullptr;
    }

    std::deque<Known> known_;
    std::multimap<uint64_t, Known*> by_digest_;
    std::multimap<fs::path, Known*> by_name_;
};

ir::Diagnostic profile_warning(std::string message, std::string hint) {
    return {
        ir::Severity::Warning, "profile", {}, std::move(message), {{ir::Note::Kind::Hint, std::move(hint)}}};
}

std::string some_of(const std::set<std::string>& paths) {
    constexpr size_t most_named = 3;
    const Arguments named(paths.begin(), std::ranges::next(paths.begin(), most_named, paths.end()));
    return fmt::format("'{}'{}", fmt::join(named, "', '"),
                       paths.size() > most_named ? fmt::format(" and {} more", paths.size() - most_named)
                                                 : "");
}

class Attribution {
public:
    Attribution(const Profile& profile, Inventory& inventory)
        : inventory_(inventory), matcher_(profile, inventory.files) {
        instrument::CheckNamer namer;
        for (size_t i = 0; i < inventory.items.size(); ++i)
            if (const Item& item = inventory.items[i]; !item.is_trusted())
                positions_[{item.obligation.location.file, namer.name(item.obligation)}] = i;
    }

    void add(const CountedUnit& unit) {
        std::vector<const ir::SourceFile*> files;
        bool is_stale = false;
        for (const CountedUnit::File& file : unit.files) {
            files.push_back(matcher_.with_same_text(file));
            if (const ir::SourceFile* changed = matcher_.with_other_text(file)) {
                changed_.insert(changed->path);
                is_stale = true;
            }
        }
        if (is_stale)
            return;
        has_any_ |= std::ranges::any_of(files, [](const ir::SourceFile* each) { return each != nullptr; });
        for (const CountedUnit::Check& check : unit.checks)
            if (check.name.role == CheckName::Role::Obligation)
                add_obligation(check, files[check.file], files.front());
            else if (check.runs > 0 && files.front() != nullptr)
                add_boundary(check, files[check.file], files.front());
    }

    [[nodiscard]] ir::Diagnostics warnings() const {
        ir::Diagnostics all;
        if (!changed_.empty())
            all.push_back(profile_warning("the profile has counts for another text of " + some_of(changed_) +
                                              ", which are left out",
                                          "delete the profile, and build and run the program again"));
        else if (!has_any_)
            all.push_back(
                profile_warning("the profile has no counts for any of these files",
                                "build them with --profile, or with GRADUS_PROFILE=1 and gradus-cc"));
        if (!with_unknown_checks_.empty())
            all.push_back(profile_warning("the profile has counts for checks that are not in " +
                                              some_of(with_unknown_checks_) + " here, which are left out",
                                          "give the report the flags and the headers of the build"));
        return all;
    }

private:
    void add_obligation(const CountedUnit::Check& check, const ir::SourceFile* file,
                        const ir::SourceFile* unit) {
        if (const auto found = positions_.find({file, check.name}); found != positions_.end()) {
            std::optional<uint64_t>& runs = inventory_.items[found->second].runs;
            runs = runs.value_or(0) + check.runs;
        } else if (unit != nullptr && check.runs > 0) {
            with_unknown_checks_.insert(unit->path);
        }
    }

    /// If nothing else in the report refers to the contract's header, it stands at the function.
    void add_boundary(const CountedUnit::Check& check, const ir::SourceFile* file,
                      const ir::SourceFile* unit) {
        const CheckName& name = check.name;
        const ir::Location conjunct{file, name.line, name.column, static_cast<unsigned>(name.text.size())};
        std::optional<size_t> function = inventory_.find_function(name.function, unit);
        if (!function)
            function = inventory_.add_function({name.function, file != nullptr ? conjunct : ir::Location()});
        const bool is_entry = name.role == CheckName::Role::Entry;
        inventory_.items.push_back({is_entry ? Item::Kind::Entry : Item::Kind::Return,
                                    {is_entry ? ir::ObligationKind::Requires : ir::ObligationKind::Ensures,
                                     file != nullptr ? conjunct : inventory_.functions[*function].location,
                                     name.function, name.text},
                                    function,
                                    check.runs});
    }

    Inventory& inventory_;
    FileMatcher matcher_;
    std::map<std::pair<const ir::SourceFile*, CheckName>, size_t> positions_;
    std::set<std::string> changed_, with_unknown_checks_;
    bool has_any_ = false;
};

} // namespace

Profile read_profiles(const Arguments& paths) {
    Profile all;
    std::set<fs::path> seen;
    for (const std::string& path : paths) {
        try {
            const std::string bytes = read_file(path);
            if (seen.insert(resolved(path)).second)
                std::ranges::move(instrument::parse_profile(bytes), std::back_inserter(all));
        } catch (const instrument::BadProfile& reason) {
            throw BadInput(fmt::format("cannot read '{}': {}", path, reason.what()));
        }
    }
    return all;
}

ir::Diagnostics add_counts(const Profile& profile, Inventory& inventory) {
    Attribution attribution(profile, inventory);
    for (const CountedUnit& unit : profile)
        attribution.add(unit);
    return attribution.warnings();
}

} // namespace gradus::driver::page
