#include "static/consume.h"

#include "static/certainty.h"
#include "static/claim.h"
#include "static/family.h"
#include "static/glimpse.h"
#include "static/judge.h"
#include "static/produce.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

bool is_on_loan(const Chunk& chunk) {
    return chunk.tenure.permission == Permission::Loan || chunk.tenure.borrower != nullptr;
}

class Consumer {
public:
    Consumer(Context& context, Judge& judge, const Consumption& consumption)
        : context_(context), judge_(judge), consumption_(consumption), clause_(*consumption.site.clause),
          heap_(context.state.heap), claimant_(context, heap_, consumption.need),
          snapshot_(context.contents.snapshot()) {}

    Consumed consume() {
        consume(clause_.formula, context_.terms.truth(true));
        snapshot_->is_folded = !has_assumed_;
        Claims& claims = claimant_.claims;
        Consumed consumed{std::move(claims.remaining), std::move(claims.taken), std::move(claims.readable),
                          snapshot_, has_assumed_};
        consumed.may_be_ambient =
            has_assumed_unknown_ || std::ranges::any_of(consumed.taken, [](const Chunk& chunk) {
                return chunk.tenure.may_be_ambient;
            });
        end_loans_to(context_, consumed.remaining, this);
        return consumed;
    }

private:
    void consume(const ir::Formula& formula, Term guard) {
        for (const ir::Part& part : formula)
            if (consumption_.unmet == nullptr || !*consumption_.unmet)
                consume(part, guard);
    }

    void consume(const ir::Part& part, Term guard) {
        Demand demand =
            claimant_.evaluate(part, clause_, consumption_.bindings, consumption_.old_heap, guard);
        const auto* choice = std::get_if<ir::Part::Choice>(&part.node);
        const Term fact = demand.is_defined &&
                          (choice != nullptr ? context_.terms.truth(true) : implies(guard, demand.condition));
        const bool has_read_all = !demand.failure;
        Outcome failure = std::move(demand.failure);
        if (!failure && std::holds_alternative<ir::Part::Each>(part.node))
            failure = obtain_each(part, guard);
        else if (!failure)
            failure = demand.resource ? obtain(*demand.resource, demand.is_loan, guard)
                                      : prove(context_, heap_, fact, context_.stakes());

        if (failure) {
            if (failure->sightings.empty())
                failure->sightings = std::move(demand.sightings);
            if (consumption_.unmet != nullptr) {
                consumption_.unmet->emplace(std::move(*failure), guard);
                return;
            }
            const bool owns = demand.resource || std::holds_alternative<ir::Part::Each>(part.node);
            judge_.fail(consumption_.site.first + *part.conjunct, *failure, guard, has_read_all && !owns,
                        [&](bool is_error) {
                            context_.assume(fact);
                            if (owns)
                                assume_held(demand, guard, is_error);
                        });
        } else if (part.conjunct && consumption_.unmet == nullptr) {
            judge_.acquit(consumption_.site.first + *part.conjunct);
        }

        if (demand.resource)
            record(*snapshot_, part, *demand.resource, guard);
        if (choice != nullptr) {
            const auto [if_true, if_false] = claimant_.arm_guards(part, demand.condition, guard);
            consume(choice->if_true, if_true);
            consume(choice->if_false, if_false);
        }
    }

    Outcome doubt_overlap(Term guard) {
        if ((has_assumed_loan_ || has_assumed_unknown_) && !context_.state.path.is_evident(!guard))
            return unmodelled(context_, guard, "it may overlap something that is checked at run time");
        return std::nullopt;
    }

    Outcome obtain(Resource& resource, bool is_loan, Term guard) {
        if (is_loan)
            return borrow(resource, guard);
        if (Outcome doubt = is_timeless(resource) ? std::nullopt : doubt_overlap(guard))
            return doubt;
        return sparing_lent_families(guard, [&] {
            Outcome failure = claimant_.claim(resource, guard);
            if (failure)
                failure->is_certain =
                    is_certainly_taken(context_, claimant_.claims.readable, resource, guard);
            return failure;
        });
    }

    Outcome obtain_each(const ir::Part& part, Term guard) {
        const ir::Formula& inside = std::get<ir::Part::Each>(part.node).body;
        if (!any_part(inside, ir::is_loan)) {
            if (Outcome doubt = doubt_overlap(guard))
                return doubt;
            return sparing_lent_families(guard,
                                         [&] { return claimant_.claim_each(body(false), part, guard); });
        }
        if (owns_anything(inside))
            return unmodelled(context_, guard, "a quantifier that both owns and borrows is not modelled");
        Outcome failure = borrow_each(part, guard);
        if (!failure && clause_.is_precise)
            lent_families_.emplace_back(&part, guard);
        return failure;
    }

    [[nodiscard]] ClaimedBody body(bool borrows) const {
        return {clause_, consumption_.bindings, consumption_.old_heap, *snapshot_, nullptr, borrows};
    }

    Outcome borrow_each(const ir::Part& part, Term guard) {
        Claimant lender(context_, heap_, Need::Claim);
        lender.claims.remaining = clause_.is_precise ? claimant_.claims.remaining : heap_;
        return lender.claim_each(body(true), part, guard);
    }

    /// What a `\forall` has borrowed is not marked, so it is looked for again after each `acc`.
    Outcome sparing_lent_families(Term guard, const std::function<Outcome()>& claim) {
        if (lent_families_.empty())
            return claim();
        Claims before = claimant_.claims;
        Outcome failure = claim();
        for (const auto& [part, where] : lent_families_)
            if (!failure && borrow_each(*part, where))
                failure = unmodelled(context_, guard, "it may overlap what a quantifier has borrowed");
        if (failure)
            claimant_.claims = std::move(before);
        return failure;
    }

    /// A loan may overlap other loans. In a precise clause it is marked, to keep a later `acc` off it.
    Outcome borrow(Resource& resource, Term guard) {
        Heap& remaining = claimant_.claims.remaining;
        Heap source = clause_.is_precise ? remaining : heap_;
        if (const auto* bytes = std::get_if<Bytes>(&resource))
            admit_constants(context_, source, bytes->start);
        Claimant lender(context_, heap_, Need::Claim);
        lender.claims.remaining = source;
        Outcome failure = lender.claim(resource, guard);
        if (failure || !clause_.is_precise)
            return failure;

        std::erase_if(remaining, std::not_fn(is_on_loan));
        std::ranges::copy_if(lender.claims.remaining, std::back_inserter(remaining), std::not_fn(is_on_loan));
        for (Chunk& chunk : lender.claims.taken) {
            if (!is_on_loan(chunk) && !is_timeless(chunk.resource)) {
                chunk.tenure.borrower = this;
                remaining.push_back(std::move(chunk));
            }
        }
        return std::nullopt;
    }

    /// After an error it is held apart from all else, so that one mistake is reported once.
    void assume_held(Demand& demand, Term guard, bool is_error) {
        has_assumed_ = true;
        context_.has_lost_track = true;
        Heap& remaining = claimant_.claims.remaining;
        if (!demand.resource) {
            has_assumed_unknown_ = true;
            context_.mark_approximate();
            if (consumption_.need == Need::Claim)
                remaining.clear();
            forget_unfrozen(remaining);
            return;
        }

        const bool is_owned = consumption_.need == Need::Write && !demand.is_loan;
        Resource& resource = *demand.resource;
        resource = with_contents(context_, heap_, resource, guard);
        Tenure tenure = context_.checked_tenure(is_owned ? Permission::Own : Permission::Read);
        if (std::holds_alternative<Folded>(resource))
            assume_implications(context_, {resource, guard, tenure});
        add_checked(context_, heap_, resource, guard, tenure);
        if (demand.is_loan) {
            has_assumed_loan_ = clause_.is_precise;
            return;
        }
        if (is_error)
            tenure = {};
        else if (!context_.state.is_imprecise.is_true())
            context_.mark_approximate();
        claimant_.take_pieces(resource, {add_checked(context_, remaining, resource, guard, tenure)}, guard);
    }

    Context& context_;
    Judge& judge_;
    const Consumption& consumption_;
    const ir::Clause& clause_;
    Heap& heap_;
    Claimant claimant_;
    Snapshot* snapshot_;
    std::vector<std::pair<const ir::Part*, Term>> lent_families_; ///< With their guards.
    bool has_assumed_ = false;
    bool has_assumed_loan_ = false;
    bool has_assumed_unknown_ = false; ///< It is not even known what was assumed to be owned.
};

} // namespace

Consumed consume(Context& context, Judge& judge, const Consumption& consumption) {
    return Consumer(context, judge, consumption).consume();
}

Consumed attest(Context& context, Judge& judge, const Consumption& consumption) {
    Consumed consumed = consume(context, judge, consumption);
    if (!consumed.has_assumed || judge.ignores_checks())
        return consumed;
    // The check has shown that the parts are disjoint, which only producing them together records.
    const Permission permission = consumption.need == Need::Write ? Permission::Own : Permission::Read;
    produce(context, context.state.heap,
            {*consumption.site.clause, consumption.bindings, context.attested_tenure(permission),
             consumption.old_heap});
    return consumed;
}

} // namespace gradus::verifier
