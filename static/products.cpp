#include "static/products.h"

namespace gradus::verifier {

void bound_product(Context& context, Term left, Term right, const Interval& range) {
    Path& path = context.state.path;
    const Term goal = within(left * right, range);
    if (left.constant() || right.constant() || path.is_evident(goal))
        return;
    const auto is_at_most = [&](Term factor, const Integer& magnitude) {
        return context.prover.find(path, !within(factor, {-magnitude, magnitude}), Stakes::Check)
            .is_impossible();
    };
    const Integer& limit = *range.high;
    const Integer root = sqrt(limit);
    const bool is_left_small = is_at_most(left, root);
    const bool is_right_small = is_at_most(right, root);
    if (is_left_small != is_right_small) {
        const Term small = is_left_small ? left : right;
        Integer low = 1;
        Integer high = root;
        while (low < high) {
            const Integer middle = sqrt(low * high);
            if (is_at_most(small, middle))
                high = middle;
            else
                low = middle + 1;
        }
        if (!is_at_most(is_left_small ? right : left, limit / high))
            return;
    } else if (!is_left_small) {
        return;
    }
    context.assume(goal);
}

} // namespace gradus::verifier
