// An owner's number is its depth, so numbers never run out, and nothing may keep the number of one that has
// ended. Each therefore lists what it may hold. Only the first thread has inner owners.
#include "runtime/frames.h"

#include "runtime/footprint.h"
#include "runtime/regions.h"
#include "runtime/shadow.h"
#include "runtime/trail.h"
#include "runtime/vector.h"
#include "runtime/walk.h"

#include <gradus/stack.h>

#define ALL_MEMORY {GRADUS_LOST, GRADUS_LOST, GRADUS_LOST, GRADUS_LOST, GRADUS_AMBIENT}

__thread struct gradus_rights gradus_rights = ALL_MEMORY;

struct frame {
    struct gradus_rights outer;
    size_t first_held, first_debt;
    /// The steps of the trail from here on stand in for items of `held`. The frame outside lists them too.
    gradus_step* first_step;
};

/// A loan, or ambient memory that was given. It goes back when the frame ends.
struct debt {
    struct holding holding;
    gradus_owner creditor;
};

struct holdings {
    struct holding* items;
    size_t count, capacity;
};

static VECTOR(struct frame) frames;
/// Of all frames, the outermost first. It may repeat itself, and list what has since gone elsewhere.
static struct holdings held;
static VECTOR(struct debt) debts;

static void set_rights(gradus_owner read_floor, gradus_owner owner) {
    gradus_rights =
        (struct gradus_rights){(unsigned char)lesser(read_floor, GRADUS_AMBIENT_TAG),
                               (signed char)lesser(owner, GRADUS_AMBIENT_TAG), read_floor, owner, owner};
}

void gradus_become_outermost(void) {
    set_rights(GRADUS_OUTERMOST, GRADUS_OUTERMOST);
}

void gradus_use_all_memory(void) {
    gradus_rights = (struct gradus_rights)ALL_MEMORY;
}

static bool nothing_moves(void) {
    return gradus_rights.owner == GRADUS_AMBIENT;
}

static gradus_owner owner_of_frame(size_t index) {
    return GRADUS_OUTERMOST + 2 * (gradus_owner)(index + 1);
}

static bool replace(struct holding holding, gradus_owner lowest, gradus_owner highest, gradus_owner owner) {
    if (holding.block == NULL)
        return gradus_replace_owners(holding.start, holding.end, lowest, highest, owner);
    const bool matches = holding.block->right >= lowest && holding.block->right <= highest;
    if (matches)
        holding.block->right = owner;
    return matches;
}

/// Whether `owner` has any of it.
static bool has_part(gradus_owner owner, struct holding holding) {
    return holding.block == NULL ? gradus_has_any(holding.start, holding.end, owner)
                                 : holding.block->right == owner;
}

static void assign(struct holding holding, gradus_owner owner) {
    if (holding.block == NULL)
        gradus_set_owner(holding.start, holding.end, owner);
    else
        holding.block->right = owner;
}

/// Takes from the front of `rest` a part that has one owner. Afterwards `rest` may be empty.
static struct debt split_off(struct holding* rest) {
    struct debt part = {*rest, 0};
    if (rest->block != NULL) {
        part.creditor = rest->block->right;
        *rest = (struct holding){0};
    } else {
        const struct run run = gradus_run_at(rest->start, rest->end);
        part.creditor = run.owner;
        part.holding.end = rest->start = run.end;
    }
    return part;
}

static bool is_empty(struct holding holding) {
    return holding.block == NULL && holding.start == holding.end;
}

/// Adds to `list` the parts that the frame still holds, and gives them the number `listed`.
static void list_once(struct holdings* list, struct holding rest, gradus_owner owner, gradus_owner listed) {
    while (!is_empty(rest)) {
        const struct debt part = split_off(&rest);
        // What is out on loan comes back to this frame without being listed again.
        const bool is_lent = part.creditor % 2 == 1 && part.creditor > owner && part.creditor < listed;
        if (part.creditor == owner)
            assign(part.holding, listed);
        else if (!is_lent)
            continue;
        APPEND(*list, part.holding.start, part.holding.end, part.holding.block);
    }
}

/// Lists once what each frame still holds, and leaves only loans on the trail. Meanwhile what is listed bears
/// a number that no frame has.
static void compact_held(void) {
    const gradus_owner listed = owner_of_frame(frames.count);
    const struct frame last = {.first_held = held.count, .first_step = gradus_kept_steps};
    struct holdings kept = {0};
    struct claims taken = {0};
    gradus_step* loans = FIRST_STEP;
    for (size_t f = 0; f < frames.count; ++f) {
        const struct frame before = frames.items[f];
        const struct frame* next = f + 1 < frames.count ? &frames.items[f + 1] : &last;
        frames.items[f].first_held = kept.count;
        frames.items[f].first_step = loans;
        for (size_t i = before.first_held; i < next->first_held; ++i)
            list_once(&kept, held.items[i], owner_of_frame(f), listed);
        taken.count = 0;
        for (const gradus_step* step = before.first_step; step < next->first_step; ++step) {
            if (*step & GRADUS_STEP_IS_LOAN)
                *loans++ = *step;
            else
                add_claims_of_step(&taken, *step);
        }
        for (size_t i = 0; i < taken.count; ++i)
            list_once(&kept, claimed(&taken.items[i]), owner_of_frame(f), listed);
        for (size_t i = frames.items[f].first_held; i < kept.count; ++i)
            replace(kept.items[i], listed, listed, owner_of_frame(f));
    }
    __libc_free(taken.items);
    __libc_free(held.items);
    held = kept;
    drop_steps(loans);
}

static size_t count_listed(void) {
    return held.count + (gradus_kept_steps - FIRST_STEP);
}

static void compact_if_due(void) {
    enum { LEAST = 1 << 14 };
    static size_t due = LEAST;
    if (count_listed() >= due) {
        compact_held();
        due = 4 * count_listed() + frames.count + LEAST;
    }
}

static void list_held(struct holding holding) {
    if (frames.count > 0)
        APPEND(held, holding.start, holding.end, holding.block);
}

void gradus_note_held(struct holding holding) {
    list_held(holding);
    compact_if_due();
}

/// Gives the running owner what is claimed, loans aside.
static void take(const struct claims* claims) {
    for (size_t i = 0; i < claims->count; ++i) {
        const struct claim* claim = &claims->items[i];
        if (!claim->is_loan) {
            assign(claimed(claim), gradus_rights.owner);
            list_held(claimed(claim));
        }
    }
}

static void note_debts(const struct claim* claim) {
    const gradus_owner loan = gradus_rights.owner - 1;
    for (struct holding rest = claimed(claim); !is_empty(rest);) {
        const struct debt debt = split_off(&rest);
        const bool is_ambient = debt.creditor == GRADUS_AMBIENT;
        if (!is_ambient && (!claim->is_loan || debt.creditor >= loan))
            continue;
        APPEND(debts, debt.holding, debt.creditor);
        if (claim->is_loan)
            assign(debt.holding, is_ambient ? GRADUS_LENT_AMBIENT : loan);
    }
}

static void enter(const struct gradus_walk* walk, bool is_loop) {
    if (nothing_moves())
        return;
    const gradus_owner owner = owner_of_frame(frames.count);
    APPEND(frames, gradus_rights, held.count, debts.count, gradus_kept_steps);
    const struct claims* claims = walk != NULL
                                      ? &walk->footprint.claims
                                      : gradus_move_marked(gradus_rights.owner, owner, gradus_kept_steps);
    set_rights(is_loop ? gradus_rights.read_floor : owner - 1, owner);
    for (size_t i = 0; i < claims->count; ++i)
        note_debts(&claims->items[i]);
    take(claims);
    compact_if_due();
}

void gradus_enter_call(struct gradus_walk* requires_walk) {
    enter(requires_walk, false);
}

void gradus_enter_loop(struct gradus_walk* invariant_walk) {
    enter(invariant_walk, true);
}

static struct frame* innermost(void) {
    return &frames.items[frames.count - 1];
}

/// Gives back the innermost frame's steps before `end`: all, or only the loans. What it may still hold of
/// them goes on its list.
static void return_steps(const gradus_step* end, bool only_loans) {
    const struct frame* frame = innermost();
    const gradus_owner loan = gradus_rights.owner - 1;
    if (frame->first_step == end)
        return;
    const struct claims* others =
        gradus_return_steps(frame->first_step, end, gradus_rights.owner, frame->outer.owner, only_loans);
    for (size_t i = 0; i < others->count; ++i) {
        if (others->items[i].is_loan)
            replace(claimed(&others->items[i]), loan, loan, frame->outer.owner);
        else
            list_held(claimed(&others->items[i]));
    }
}

/// Passes all on the innermost frame's list to `heir`. What the frame outside then has of it falls to its
/// list.
static void bequeath(gradus_owner heir) {
    const gradus_owner owner = gradus_rights.owner;
    const gradus_owner outer = innermost()->outer.owner;
    size_t kept = innermost()->first_held;
    for (size_t i = kept; i < held.count; ++i) {
        const bool has_passed = replace(held.items[i], owner, owner, heir);
        if (is_inner_owner(outer) && (heir == outer ? has_passed : has_part(outer, held.items[i])))
            held.items[kept++] = held.items[i];
    }
    innermost()->first_held = held.count = kept;
}

void gradus_repeat_loop(struct gradus_walk* invariant_walk) {
    if (nothing_moves())
        return;
    const struct frame* frame = innermost();
    if (invariant_walk == NULL && held.count == frame->first_held &&
        gradus_are_marked_again(frame->first_step)) {
        gradus_erase_marks();
        return;
    }
    return_steps(gradus_kept_steps, false);
    bequeath(frame->outer.owner);
    if (invariant_walk != NULL)
        drop_steps(frame->first_step);
    take(invariant_walk != NULL
             ? &invariant_walk->footprint.claims
             : gradus_move_marked(frame->outer.owner, gradus_rights.owner, frame->first_step));
    compact_if_due();
}

static void repay(struct debt debt, gradus_owner loan) {
    if (debt.creditor != GRADUS_AMBIENT)
        replace(debt.holding, loan, loan, debt.creditor);
    else
        replace(debt.holding, GRADUS_LOST, GRADUS_LENT_AMBIENT, GRADUS_AMBIENT);
}

static void leave(gradus_owner heir, const struct claims* returned) {
    const gradus_owner loan = gradus_rights.owner - 1;
    bequeath(heir);
    const struct frame frame = frames.items[--frames.count];
    drop_steps(frame.first_step);
    gradus_rights = frame.outer;
    if (returned != NULL)
        take(returned);
    while (debts.count > frame.first_debt)
        repay(debts.items[--debts.count], loan);
    compact_if_due();
}

void gradus_leave(void) {
    if (nothing_moves())
        return;
    return_steps(gradus_kept_steps, false);
    leave(innermost()->outer.owner, NULL);
}

/// Ends a call that loses what is on its list, but for `returned`.
static void leave_losing(const struct claims* returned) {
    static struct holdings variables;
    variables.count = 0;
    for (size_t i = innermost()->first_held; i < held.count && BOARD.variables_tag != GRADUS_LOST; ++i)
        if (held.items[i].block == NULL && !gradus_is_in_heap(held.items[i].start))
            APPEND(variables, held.items[i].start, held.items[i].end, NULL);
    leave(GRADUS_LOST, returned);
    for (size_t i = 0; i < variables.count; ++i)
        if (has_part(GRADUS_LOST, variables.items[i]))
            BOARD.variables_tag = GRADUS_LOST;
}

void gradus_leave_with(struct gradus_walk* ensures_walk) {
    if (nothing_moves())
        return;
    const struct frame* frame = innermost();
    gradus_step* const end = gradus_kept_steps;
    const bool returns_all_steps = ensures_walk == NULL && gradus_are_marked_again(frame->first_step);
    const struct claims* returned = ensures_walk != NULL
                                        ? &ensures_walk->footprint.claims
                                        : gradus_move_marked(gradus_rights.owner, frame->outer.owner, end);
    if (!returns_all_steps)
        return_steps(end, true);
    leave_losing(returned);
}

struct gradus_landing gradus_mark_landing(void) {
    gradus_stack_top();
    return (struct gradus_landing){gradus_rights, frames.count, gradus_stacks};
}

void gradus_land(struct gradus_landing landing) {
    // A jump may come from another context, which has stacks of its own.
    if (gradus_stacks.limit == landing.stacks.limit)
        gradus_end_locals(landing.stacks.top);
    else
        gradus_stacks = landing.stacks;
    while (landing.rights.owner != GRADUS_AMBIENT && frames.count > landing.depth) {
        // A jump out of a signal handler arrives with the handler's rights.
        gradus_rights.owner = owner_of_frame(frames.count - 1);
        gradus_leave();
    }
    gradus_rights = landing.rights;
}
