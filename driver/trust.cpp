#include "driver/trust.h"

#include "instrument/fingerprint.h"
#include "instrument/plan.h"
#include "ir/overloaded.h"

#include <algorithm>
#include <map>

namespace gradus::driver {
namespace {

using TrustKind = Trusted::Kind;

std::string hash_or_nothing(const ir::Function& function, const ir::Module& module) {
    return instrument::has_contract(function) ? instrument::contract_hash(function.contract, module) : "";
}

class TrustFinder {
public:
    explicit TrustFinder(const ir::Module& searched) : module(searched) {}

    const ir::Module& module;
    Trust trust;

    /// Gives its item, if it has one, until the next is added.
    Trusted* use(const ir::Function& function) {
        if (function.body && !function.is_trusted)
            return nullptr;
        if (const auto [known, is_new] = used_.try_emplace(&function, trust.items.size()); !is_new)
            return &trust.items[known->second];
        Trusted item{.name = function.source_name, .location = function.location};
        if (function.is_trusted) {
            item.kind = TrustKind::Unchecked;
        } else if (function.is_library) {
            item = {TrustKind::Library, function.source_name};
        } else {
            item.contract = hash_or_nothing(function, module);
            item.kind = item.contract.empty() ? TrustKind::NoContract : TrustKind::Contract;
        }
        return &trust.items.emplace_back(std::move(item));
    }

    void search(const ir::Function& function) {
        for (const ir::Block& block : function.body->blocks)
            for (const ir::Instruction& instruction : block.instructions)
                if (const auto* opaque = std::get_if<ir::Opaque>(&instruction.node);
                    opaque != nullptr && (opaque->writes_memory || opaque->reads_memory))
                    perform(*opaque, function, instruction.location);
                else if (Trusted* callee = use_callee(instruction))
                    callee->calls.push_back({instruction.location, function.source_name});
    }

private:
    Trusted* use_callee(const ir::Instruction& instruction) {
        using enum ir::Allocate::Kind;
        return match(
            instruction.node,
            [&](const ir::Call& call) { return call.callee != nullptr ? use(*call.callee) : nullptr; },
            [&](const ir::Allocate& allocate) {
                return allocate.kind == C0 ? nullptr
                                           : use_built_in(allocate.kind == Malloc ? "malloc" : "calloc");
            },
            [&](const ir::Free&) { return use_built_in("free"); },
            [&](const ir::Reallocate&) { return use_built_in("realloc"); },
            [](const auto&) -> Trusted* { return nullptr; });
    }

    Trusted* use_built_in(const char* name) {
        const auto [known, is_new] = built_ins_.try_emplace(name, trust.items.size());
        if (is_new)
            trust.items.push_back({TrustKind::Library, name});
        return &trust.items[known->second];
    }

    /// Its text begins with the keyword or the built-in function.
    void perform(const ir::Opaque& opaque, const ir::Function& function, const ir::Location& location) {
        const auto is_in_name = [](unsigned char letter) {
            return std::isalnum(letter) != 0 || letter == '_';
        };
        const std::string word(opaque.text.begin(), std::ranges::find_if_not(opaque.text, is_in_name));
        const bool is_assembly = word == "__asm__";
        trust.items.push_back({is_assembly ? TrustKind::Assembly : TrustKind::Operation,
                               is_assembly    ? "inline assembly"
                               : word.empty() ? "an opaque operation"
                                              : word,
                               function.source_name, location});
    }

    std::map<const ir::Function*, size_t> used_; ///< With the positions of their items.
    std::map<std::string_view, size_t> built_ins_;
};

/// A function whose body is elsewhere is one item, wherever it is declared.
auto identity_of(const Trusted& item) {
    const ir::Location at =
        item.is_operation() || item.kind == TrustKind::Unchecked ? item.location : ir::Location();
    return std::tuple(item.kind, std::string_view(item.name), std::string_view(item.function),
                      at.file != nullptr ? std::string_view(at.file->path) : "", at.line, at.column);
}

} // namespace

Trust trust_of(const ir::Module& module, const std::optional<std::string>& only_function) {
    TrustFinder finder(module);
    for (const ir::Function& function : module.functions) {
        if ((function.body || function.is_trusted) && function.linkage == ir::Function::Linkage::External)
            finder.trust.definitions.push_back({function.source_name, hash_or_nothing(function, module)});
        if (only_function && function.source_name != *only_function)
            continue;
        if (function.is_trusted || function.escapes)
            finder.use(function);
        if (function.body)
            finder.search(function);
    }
    if (!only_function)
        for (const ir::Location& location : module.assembly)
            finder.trust.items.push_back({TrustKind::Assembly, "file-scope assembly", "", location});
    return std::move(finder.trust);
}

std::vector<Trusted> settle(Trust trust) {
    std::ranges::sort(trust.definitions);
    std::vector<Trusted> items;
    for (Trusted& item : trust.items) {
        const auto defined =
            std::ranges::equal_range(trust.definitions, item.name, {}, &Trust::Definition::name);
        if (!defined.empty() && (item.kind == TrustKind::Contract || item.kind == TrustKind::NoContract)) {
            // A caller that sees no contract relies on none.
            const auto agrees = [&](const Trust::Definition& each) { return each.contract == item.contract; };
            if (item.contract.empty() || std::ranges::all_of(defined, agrees))
                continue;
            item.kind = TrustKind::OtherContract;
        }
        items.push_back(std::move(item));
    }
    std::ranges::stable_sort(items, {}, identity_of);
    std::vector<Trusted> distinct;
    for (Trusted& item : items)
        if (distinct.empty() || identity_of(distinct.back()) != identity_of(item))
            distinct.push_back(std::move(item));
        else
            std::ranges::move(item.calls, std::back_inserter(distinct.back().calls));
    return distinct;
}

} // namespace gradus::driver
