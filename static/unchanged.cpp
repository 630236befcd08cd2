#include "static/unchanged.h"

#include "static/claim.h"
#include "static/glimpse.h"

namespace gradus::verifier {
namespace {

/// Instances inside one another, through which contents are handed down.
constexpr unsigned inheritance_limit = 8;

/// Fills in a new instance's snapshot, as far as the old heap evidently has what its body names.
class Heir {
public:
    Heir(Context& context, Heap before) : context_(context), before_(std::move(before)) {}

    /// Whether the old heap had it.
    bool inherit(Resource& resource, Term guard, bool may_descend) {
        const bool is_known = evident_cover(context_, before_, {resource, guard, Need::Read}).has_value();
        resource = with_contents(context_, before_, std::move(resource), guard);
        const auto* instance = std::get_if<Folded>(&resource);
        if (is_known || instance == nullptr || instance->family || !instance->predicate->touches_memory ||
            !instance->predicate->body.is_precise || depth_ == inheritance_limit ||
            (instance->predicate->is_recursive && !may_descend))
            return is_known;
        ++depth_;
        inherit(*instance, instance->predicate->body.formula, guard, false);
        --depth_;
        return false;
    }

private:
    /// It stops at the first bytes that are not known, since what follows may read them.
    bool inherit(const Folded& instance, const ir::Formula& formula, Term guard, bool has_bytes) {
        const Bindings bindings = bindings_of(context_, instance);
        for (const ir::Part& part : formula) {
            if (guard.is_false() || std::holds_alternative<ir::Part::Pure>(part.node))
                continue;
            Evaluator evaluator(
                context_, {.bindings = &bindings, .heap = &before_, .is_hasty = true, .is_assumed = true},
                guard);
            if (const auto* choice = std::get_if<ir::Part::Choice>(&part.node)) {
                const Term condition = context_.state.path.simplify(evaluator.condition(*choice->condition));
                const bool is_first_whole = inherit(instance, choice->if_true, guard && condition, has_bytes);
                if (!inherit(instance, choice->if_false, guard && !condition, has_bytes) || !is_first_whole)
                    return false;
            } else if (const auto* holds = std::get_if<ir::Part::Holds>(&part.node)) {
                Resource inner = evaluator.instance(holds->instance);
                inherit(inner, guard, has_bytes);
                record(*instance.snapshot, part, inner, guard);
            } else if (const auto* access = std::get_if<ir::Part::Access>(&part.node)) {
                if (std::holds_alternative<ir::Region::String>(access->region.node))
                    return false;
                Resource bytes = evaluator.bytes(access->region);
                if (!inherit(bytes, guard, false))
                    return false;
                record(*instance.snapshot, part, bytes, guard);
                has_bytes = true;
            }
        }
        return true;
    }

    Context& context_;
    Heap before_;
    unsigned depth_ = 0;
};

} // namespace

Resource with_unchanged_contents(Context& context, const Heap& before, Resource resource, Term guard) {
    auto* bytes = std::get_if<Bytes>(&resource);
    if (bytes == nullptr || bytes->contents != nullptr) {
        Heir(context, before).inherit(resource, guard, true);
        return resource;
    }
    // They may have lain in several chunks, or inside an instance.
    Heap opened = before;
    const Cover found = search(context, opened, {resource, guard, Need::Read});
    bytes->contents = contents_of(context, opened, found.failure ? Pieces() : found.pieces);
    return resource;
}

} // namespace gradus::verifier
