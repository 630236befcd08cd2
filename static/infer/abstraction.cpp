#include "static/infer/abstraction.h"

namespace gradus::infer {
namespace {

using smt::Term;

bool is_opaque(Term term) {
    return term->is_unknown() || term->op == smt::Op::First;
}

} // namespace

bool has_address(Term term) {
    bool is_found = false;
    for_each_part(term, [&](Term part) {
        is_found |= part->is_unknown() && part->traits.is_address;
        return !is_found && !is_opaque(part) && part->op != smt::Op::Select;
    });
    return is_found;
}

smt::Rewriter abstraction_into(smt::Terms& target) {
    return {target, [&target](Term part, smt::Rewriter& rewrite) {
                if (is_opaque(part))
                    return target.symbol(part->bounds);
                if (part->is_comparison() && has_address(part))
                    return target.flag();
                return part->op == smt::Op::Sealed ? rewrite(part->operands[0]) : Term();
            }};
}

} // namespace gradus::infer
