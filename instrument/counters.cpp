#include "instrument/counters.h"

#include <filesystem>

namespace gradus::instrument {

Counters::Counters(const ir::Module& module, const ir::Verdicts& verdicts, bool is_on)
    : module_(module), verdicts_(verdicts), is_on_(is_on) {
    if (!is_on)
        return;
    number_of(*module.file);
    for (const ir::Obligation& obligation : module.obligations)
        names_.push_back(namer_.name(obligation));
    for (const ir::Function& function : module.functions)
        owners_[&function.contract.precondition] = owners_[&function.contract.postcondition] = &function;
}

void Counters::count(Code& out, std::optional<ir::ObligationId> obligation) {
    if (is_on_ && !is_proved(verdicts_, obligation))
        write_count(out, &names_[*obligation], module_.obligations[*obligation].location,
                    names_[*obligation]);
}

void Counters::count(Code& out, const Occasion& occasion, const Selection& selection) {
    for (unsigned i = 0; is_on_ && i < selection.conjuncts.size(); ++i) {
        if (selection.conjuncts[i].is_proved)
            continue;
        if (occasion.first) {
            count(out, *occasion.first + i);
            continue;
        }
        const ir::Conjunct& conjunct = occasion.clause->conjuncts[i];
        const bool is_entry = occasion.kind == ir::ObligationKind::Requires;
        write_count(out, &conjunct, conjunct.location,
                    namer_.name({occasion.kind, conjunct.location, owners_.at(occasion.clause)->source_name,
                                 conjunct.text},
                                is_entry ? CheckName::Role::Entry : CheckName::Role::Return));
    }
}

void Counters::write_count(Code& out, const void* subject, const ir::Location& location,
                           const CheckName& name) {
    const auto [counter, is_new] = counters_.try_emplace(subject, unit_.checks.size());
    if (is_new)
        unit_.checks.push_back({number_of(location.file != nullptr ? *location.file : *module_.file), name});
    out.line("GRADUS_COUNT({});", counter->second);
}

size_t Counters::number_of(const ir::SourceFile& file) {
    const auto [number, is_new] = files_.try_emplace(&file, unit_.files.size());
    if (is_new)
        unit_.files.push_back({std::filesystem::absolute(file.path).lexically_normal(), digest_of(file)});
    return number->second;
}

void Counters::write_declarations(Code& out) const {
    if (!is_on_)
        return;
    const std::string description = description_of(unit_);
    out.add("#include <gradus/profile.h>");
    out.line("GRADUS_COUNTED_UNIT({:#x}UL, {}, {})", key_of(description), unit_.checks.size(),
             quote(description));
}

} // namespace gradus::instrument
