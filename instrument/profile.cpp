#include "instrument/profile.h"

#include "runtime/profile_format.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace gradus::instrument {
namespace {

constexpr std::array<std::string_view, 3> role_words = {"check", "entry", "return"};

std::string as_field(std::string text) {
    std::ranges::replace_if(text, [](char c) { return c == '\t' || c == '\n'; }, ' ');
    return text;
}

[[noreturn]] void refuse_damaged() {
    throw BadProfile("it is damaged or cut short");
}

std::string_view take_until(std::string_view& rest, char end) {
    const std::string_view taken = rest.substr(0, rest.find(end));
    rest.remove_prefix(std::min(rest.size(), taken.size() + 1));
    return taken;
}

template <class Number>
Number take_number(std::string_view& rest, int base = 10) {
    const std::string_view field = take_until(rest, '\t');
    Number number = 0;
    if (std::from_chars(field.begin(), field.end(), number, base) != std::from_chars_result{field.end(), {}})
        refuse_damaged();
    return number;
}

CountedUnit::Check parse_check(std::string_view role, std::string_view line) {
    CountedUnit::Check check{.file = take_number<size_t>(line)};
    const auto* const word = std::ranges::find(role_words, role);
    if (word == role_words.end())
        refuse_damaged();
    CheckName& name = check.name;
    name.role = static_cast<CheckName::Role>(word - role_words.begin());
    for (unsigned* number : {&name.line, &name.column, &name.copy})
        *number = take_number<unsigned>(line);
    for (std::string* text : {&name.kind, &name.function, &name.related, &name.text})
        *text = take_until(line, '\t');
    return check;
}

CountedUnit parse_description(std::string_view text) {
    CountedUnit unit;
    while (!text.empty()) {
        std::string_view line = take_until(text, '\n');
        if (const std::string_view word = take_until(line, '\t'); word == "file") {
            const auto digest = take_number<uint64_t>(line, 16);
            unit.files.push_back({std::string(line), digest});
        } else if (unit.checks.emplace_back(parse_check(word, line)).file >= unit.files.size()) {
            refuse_damaged();
        }
    }
    return unit;
}

/// What the bytes lack is 0.
template <class Plain>
Plain plain_at(std::string_view bytes) {
    Plain plain = {};
    bytes.copy(reinterpret_cast<char*>(&plain), sizeof plain);
    return plain;
}

std::string_view records_of(std::string_view bytes) {
    if (!bytes.starts_with(GRADUS_PROFILE_SIGNATURE))
        throw BadProfile(bytes.starts_with(GRADUS_PROFILE_NAME) ? "it is of a later version of Gradus"
                                                                : "it is not a profile");
    const auto header = plain_at<gradus_profile_header>(bytes);
    if (header.size < sizeof header || header.size > bytes.size())
        refuse_damaged();
    return bytes.substr(sizeof header, header.size - sizeof header);
}

} // namespace

CheckName CheckNamer::name(const ir::Obligation& obligation, CheckName::Role role) {
    const std::string related = obligation.related.file != nullptr ? to_string(obligation.related) : "";
    CheckName name{.role = role,
                   .line = obligation.location.line,
                   .column = obligation.location.column,
                   .kind = std::string(to_string(obligation.kind)),
                   .function = as_field(obligation.function),
                   .related = as_field(related.substr(related.rfind('/') + 1)),
                   .text = as_field(obligation.text)};
    name.copy = copies_[{obligation.location.file, name}]++;
    return name;
}

uint64_t digest_of(const ir::SourceFile& file) {
    std::string text;
    for (const std::string_view line : file.lines())
        text.append(line) += '\n';
    return key_of(text);
}

uint64_t key_of(std::string_view description) {
    return XXH64(description.data(), description.size(), 0);
}

std::string description_of(const CountedUnit& unit) {
    std::string text;
    for (const auto& [path, digest] : unit.files)
        text += fmt::format("file\t{:016x}\t{}\n", digest, as_field(path));
    for (const auto& [file, name, runs] : unit.checks)
        text += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n",
                            role_words.at(static_cast<size_t>(name.role)), file, name.line, name.column,
                            name.copy, name.kind, name.function, name.related, name.text);
    return text;
}

std::vector<CountedUnit> parse_profile(std::string_view bytes) {
    std::vector<CountedUnit> units;
    std::map<uint64_t, size_t> positions;
    for (std::string_view rest = bytes.empty() ? bytes : records_of(bytes); !rest.empty();) {
        const auto record = plain_at<gradus_profile_record>(rest);
        if (gradus_record_fits(&record, rest.size()) == 0)
            refuse_damaged();
        const std::string_view counts = rest.substr(sizeof record, record.count * sizeof(uint64_t));
        const auto [position, is_new] = positions.try_emplace(record.key, units.size());
        if (is_new) {
            const auto description = rest.substr(sizeof record + counts.size(), record.description_size);
            if (key_of(description) != record.key ||
                units.emplace_back(parse_description(description)).files.empty())
                refuse_damaged();
        }
        std::vector<CountedUnit::Check>& checks = units[position->second].checks;
        if (checks.size() != record.count)
            refuse_damaged();
        for (size_t i = 0; i < checks.size(); ++i)
            checks[i].runs += plain_at<uint64_t>(counts.substr(i * sizeof(uint64_t)));
        rest.remove_prefix(gradus_record_size(&record));
    }
    return units;
}

} // namespace gradus::instrument
