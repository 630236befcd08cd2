#include "static/infer/footprint.h"

#include "ir/print.h"
#include "static/infer/needs.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::infer {
namespace {

constexpr size_t footprint_limit = 16;
/// A longer condition says more of the code than of its contract.
constexpr size_t condition_length_limit = 60;

bool is_same_region(const Region& a, const Region& b) {
    return a.base.address == b.base.address && a.low == b.low && a.high == b.high && a.fields == b.fields;
}

/// The needs of one object, or of all the elements behind one pointer.
struct Bundle {
    Region region; ///< It has them all, or is a guess at that. Its `high` is null if there is none.
    bool is_written = false;
    std::vector<Need::Certain> writes, reads;
};

void add_certain(std::vector<Need::Certain>& known, const Need::Certain& need, const Regions& regions) {
    const auto same = std::ranges::find_if(
        known, [&](const Need::Certain& each) { return is_same_region(each.region, need.region); });
    if (same == known.end()) {
        known.push_back(need);
    } else if (const Expr either = regions.spelled(same->condition || need.condition);
               either && !reads_memory(*either)) {
        same->condition = same->condition || need.condition;
    }
}

class FootprintWriter {
public:
    FootprintWriter(const ir::Function& function, const Openings& openings, const Regions& regions)
        : site_{function.source_name, Site::Kind::Requires}, is_closed_(openings.is_closed),
          may_own_unproved_(!owns_anything(function.contract.precondition.formula)), regions_(regions) {}

    Guesses write(const Needs& needs) && {
        for (const Need& need : needs)
            add(need, std::ranges::any_of(needs, [&](const Need& other) {
                    return other.region.base.address == need.region.base.address && other.is_in_array;
                }));
        for (size_t index = 0; index < bundles_.size(); ++index)
            join_fields(index);
        // One that is not proved may overlap any after it, so the likeliest go first.
        std::ranges::stable_partition(bundles_, [](const Bundle& each) {
            const Region& region = each.region;
            return !region.high.is_null() && region.is_object() && region.low.constant() &&
                   (!region.base.pointer || !reads_memory(*region.base.pointer));
        });
        Guesses guesses;
        for (const Bundle& bundle : bundles_)
            if (std::vector<Wording> wordings = wordings_of(bundle);
                !wordings.empty() && guesses.size() < footprint_limit)
                guesses.push_back({site_, Guess::Kind::Ownership, std::move(wordings)});
        return guesses;
    }

private:
    void add(const Need& need, bool is_in_array) {
        const Region& region = need.region;
        auto bundle = std::ranges::find_if(bundles_, [&](const Bundle& each) {
            return is_in_array ? each.region.base.address == region.base.address
                               : is_same_region(each.region, region);
        });
        if (bundle == bundles_.end())
            bundle = bundles_.insert(
                bundle, {is_in_array ? Region{region.base, region.low->terms->number(0)} : region});
        Term& high = bundle->region.high;
        if (is_in_array && !need.extent.is_null() &&
            (high.is_null() || (high.constant() && !(need.extent <= high).is_true())))
            high = need.extent;
        bundle->is_written |= need.is_write;
        if (need.certain)
            add_certain(need.is_write ? bundle->writes : bundle->reads, *need.certain, regions_);
    }

    /// Makes one bundle of those for all the fields of a struct, if they are needed alike.
    void join_fields(size_t index) {
        const Bundle first = bundles_[index];
        const auto condition_of = [](const Bundle& bundle) {
            const std::vector<Need::Certain>& certain = bundle.is_written ? bundle.writes : bundle.reads;
            return certain.empty() ? Term() : certain.front().condition;
        };
        const auto is_sibling = [&](const Bundle& other) {
            return other.region.base.address == first.region.base.address &&
                   other.region.low == first.region.low && other.region.fields.size() == 1 &&
                   other.is_written == first.is_written && condition_of(other) == condition_of(first);
        };
        const auto siblings = static_cast<size_t>(std::ranges::count_if(bundles_, is_sibling));
        if (siblings < 2 || siblings != first.region.base.element().fields.size() || !is_sibling(first))
            return;
        Bundle& whole =
            bundles_[index] = {{first.region.base, first.region.low, first.region.high}, first.is_written};
        if (!condition_of(first).is_null())
            (first.is_written ? whole.writes : whole.reads).push_back({whole.region, condition_of(first)});
        std::erase_if(bundles_, is_sibling);
    }

    [[nodiscard]] std::optional<std::string> conjunct(const Region& region, bool is_write,
                                                      Term condition) const {
        const std::optional<std::string> text = regions_.text_of(region);
        const Expr premise =
            condition.is_null() || condition.is_false() ? nullptr : regions_.spelled(condition);
        if (!text || !premise || to_string(*premise).size() > condition_length_limit)
            return std::nullopt;
        const std::string access = fmt::format("{}({})", is_write ? "acc" : "readable", *text);
        return condition.is_true() ? access : fmt::format("{} ==> {}", to_string(*premise), access);
    }

    /// The parts of one `requires` must not overlap. Null if it cannot be said where this is apart from them.
    static Term apart_from(const std::vector<Region>& owned, const Region& region) {
        Term condition = region.low->terms->truth(true);
        for (const Region& other : owned) {
            const Term apart = apartness(other, region);
            if (apart.is_null())
                return {};
            condition = condition && apart;
        }
        return condition;
    }

    std::string certain_wording(const Bundle& bundle) {
        std::vector<std::string> conjuncts;
        std::vector<Need::Certain> written;
        for (const auto& [region, condition] : bundle.writes) {
            const Term apart = may_own_unproved_ ? apart_from(surely_owned_, region) : Term();
            const bool keeps_order =
                !apart.is_null() &&
                (apart.is_true() || (regions_.spelled(apart) && !reads_memory(*regions_.spelled(apart))));
            if (const auto text = keeps_order ? conjunct(region, true, condition && apart) : std::nullopt) {
                conjuncts.push_back(*text);
                surely_owned_.push_back(region);
                written.push_back({region, condition});
            }
        }
        for (const Need::Certain& need : bundle.reads) {
            const auto says_more = [&](const Need::Certain& each) {
                return is_same_region(each.region, need.region) &&
                       (each.condition.is_true() || each.condition == need.condition);
            };
            if (const auto text = conjunct(need.region, false, need.condition);
                text && std::ranges::none_of(written, says_more))
                conjuncts.push_back(*text);
        }
        if (conjuncts.size() > 1)
            for (std::string& each : conjuncts)
                if (each.find("==>") != std::string::npos)
                    each = fmt::format("({})", each);
        return fmt::format("{}", fmt::join(conjuncts, " && "));
    }

    /// First what is simplest and the callers may well meet, and last what is certain.
    std::vector<Wording> wordings_of(const Bundle& bundle) {
        std::vector<Wording> wordings;
        const auto add = [&](const std::optional<std::string>& text) {
            if (text && std::ranges::count(wordings, *text, &Wording::text) == 0)
                wordings.push_back({*text});
        };
        const Region& region = bundle.region;
        smt::Terms& terms = *region.low->terms;
        if (is_closed_ && !region.high.is_null()) {
            add(conjunct(region, bundle.is_written, terms.truth(true)));
            if (bundle.is_written)
                add(conjunct(region, true, apart_from(likely_owned_, region)));
            if (bundle.is_written)
                likely_owned_.push_back(region);
        }
        if (is_closed_ && (region.high.is_null() || !region.is_object()) && region.base.element().size == 1)
            add(fmt::format("{}({})", bundle.is_written ? "string" : "cstring",
                            to_string(*region.base.pointer)));
        if (const std::string certain = certain_wording(bundle); !certain.empty()) {
            wordings.erase(std::ranges::find(wordings, certain, &Wording::text), wordings.end());
            wordings.push_back({certain, true});
        }
        return wordings;
    }

    Site site_;
    bool is_closed_, may_own_unproved_;
    const Regions& regions_;
    std::vector<Bundle> bundles_;
    std::vector<Region> surely_owned_, likely_owned_;
};

} // namespace

Guesses guess_footprint(const verifier::ModuleFacts& facts, const ir::Function& function,
                        const Openings& openings, const std::function<bool(ir::ObligationId)>& is_certain) {
    Guesses guesses;
    find_needs(facts, function, is_certain, [&](const Needs& needs, const Regions& regions) {
        guesses = FootprintWriter(function, openings, regions).write(needs);
    });
    return guesses;
}

} // namespace gradus::infer
