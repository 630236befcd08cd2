#include "runtime/marks.h"

#include "runtime/access.h"
#include "runtime/regions.h"
#include "runtime/shadow.h"
#include "runtime/walk.h"

#include <string.h>

enum { TURNS_SAT_OUT = 15, LONGEST_STEP = 1 << 14, SMALL_BLOCK = 64 };

struct gradus_marking gradus_marking;
gradus_step* gradus_kept_steps = FIRST_STEP;
bool gradus_has_unusual_marks;
static bool is_only_looking, has_long_step;
static struct gradus_habit* habit_at_hand;

_Static_assert(sizeof(struct block) == GRADUS_HEADER_SIZE && offsetof(struct block, offset) == 8 &&
                   offsetof(struct block, right) == 12,
               "gradus_mark_block reads the header");

static enum use use_at_hand(void) {
    return is_only_looking || gradus_marking.flags == GRADUS_STEP_IS_LOAN ? READING : WRITING;
}

static void expect_right(gradus_owner right) {
    gradus_marking.expected_header = (unsigned long)right << 32 | GRADUS_HEADER_SIZE;
}

void gradus_begin_borrowing(void) {
    gradus_marking.flags = GRADUS_STEP_IS_LOAN;
    if (moves_at_once())
        gradus_marking.new_tags -= pattern_of(1);
}

static void begin_owning(void) {
    gradus_marking.flags = 0;
    gradus_marking.expected = pattern_of(gradus_rights.owner);
    expect_right(gradus_rights.owner);
}

int gradus_end_borrowing(void) {
    begin_owning();
    if (moves_at_once())
        gradus_marking.new_tags += pattern_of(1);
    return true;
}

void gradus_erase_marks(void) {
    const gradus_step* const top = gradus_marking.top;
    if (has_long_step) {
        for (const gradus_step* step = gradus_kept_steps; step < top; ++step)
            erase_step(*step);
    } else {
#pragma unroll 4
        for (const gradus_step* step = gradus_kept_steps; step < top; ++step)
            erase_short_step(*step);
    }
    gradus_marking.top = gradus_kept_steps;
}

/// Before the first walk, and after one that a signal handler has jumped out of.
__attribute__((cold, noinline)) static void make_blank(void) {
    madvise((void*)START_OF_MARKS, (gradus_address)FIRST_STEP - START_OF_MARKS, MADV_DONTNEED);
}

gradus_step* gradus_begin_marks(struct gradus_habit* habit, enum gradus_demand demand,
                                enum gradus_direction direction) {
    if (gradus_rights.owner == GRADUS_AMBIENT)
        return NULL;
    if (habit->pause > 0) {
        --habit->pause;
        return NULL;
    }
    if (gradus_marking.top != gradus_kept_steps)
        make_blank();
    habit_at_hand = habit;
    is_only_looking = demand == GRADUS_LOOKING;
    has_long_step = gradus_has_unusual_marks = false;
    const bool may_move = direction != GRADUS_STAYING && !habit->keeps_to_marks &&
                          gradus_rights.owner + GRADUS_INWARD < GRADUS_AMBIENT_TAG;
    gradus_marking.new_tags = may_move ? pattern_of(gradus_rights.owner + direction) : 0;
    gradus_marking.top = NULL;
    gradus_marking.stack_floor = gradus_stack_pointer() - GRADUS_SHALLOW_STACK;
    begin_owning();
    return gradus_kept_steps;
}

gradus_step* gradus_stop_marks(gradus_step* top) {
    if (top != NULL)
        gradus_marking.top = top;
    return NULL;
}

/// The bits for the bytes from `start` to the end of its word, or to `end`.
static unsigned char bits_of(gradus_address start, gradus_address end) {
    return (unsigned char)(((1U << lesser(end - start, 8)) - 1) << start % 8);
}

static bool mark_in_word(gradus_address start, gradus_address end) {
    const unsigned char bits = bits_of(start, end);
    const bool is_new = (*GRADUS_MARK(start) & bits) == 0;
    *GRADUS_MARK(start) |= bits;
    return is_new;
}

static bool are_all(const unsigned char* bytes, gradus_size count, unsigned long pattern) {
    if (count <= 8)
        return gradus_differences(bytes, count, pattern) == 0;
    return bytes[0] == (unsigned char)pattern && memcmp(bytes, bytes + 1, count - 1) == 0;
}

static void fill_all(unsigned char* bytes, gradus_size count, unsigned long pattern) {
    if (count <= 8)
        gradus_fill(bytes, count, pattern);
    else
        memset(bytes, (unsigned char)pattern, count);
}

static bool mark_words(gradus_address start, gradus_size count) {
    const bool are_new = are_all(GRADUS_MARK(start), count, 0);
    fill_all(GRADUS_MARK(start), count, -1UL);
    return are_new;
}

/// Takes back what has moved, and marks it. The site is likely to meet the same again, so it moves no more.
__attribute__((cold, noinline)) static void turn_to_marks(const gradus_step* top) {
    for (const gradus_step* step = gradus_kept_steps; step < top; ++step) {
        gradus_address start = start_of_step(*step);
        const gradus_address end = start + size_of_step(*step);
        if (*step & GRADUS_STEP_HAS_RIGHT) {
            ((struct block*)start)->right = gradus_rights.owner;
            mark_in_word(start, start + 1);
            start += GRADUS_HEADER_SIZE;
        }
        if (start < end) {
            fill_all(GRADUS_TAG(start), (end - start) / 8, pattern_of(gradus_rights.owner));
            mark_words(start, (end - start) / 8);
        }
    }
    gradus_marking.new_tags = 0;
    habit_at_hand->keeps_to_marks = true;
}

/// What has moved cannot be read as a walk would read it, so marks may succeed where moves have failed.
void gradus_abandon_marks(gradus_step* top) {
    gradus_stop_marks(top);
    if (moves_at_once())
        turn_to_marks(gradus_marking.top);
    else
        habit_at_hand->pause = TURNS_SAT_OUT;
    gradus_erase_marks();
    gradus_forgive();
}

static gradus_step* take_step(gradus_step* top, gradus_address start, gradus_size size) {
    *top++ = GRADUS_STEP(start, size) + gradus_marking.flags;
    has_long_step |= start % 8 + size > 64;
    if (moves_at_once()) {
        fill_all(GRADUS_TAG(start), size / 8, gradus_marking.new_tags);
        return top;
    }
    const gradus_address end = start + size;
    const gradus_address first = lesser(round_up(start, 8), end);
    const gradus_address last = greater(end & -8UL, first);
    const bool is_new = (start == first || mark_in_word(start, first)) &&
                        (first == last || mark_words(first, (last - first) / 8)) &&
                        (last == end || mark_in_word(last, end));
    return is_new ? top : gradus_stop_marks(top);
}

static bool is_wholly_own(struct gradus_region region) {
    return ((region.start | region.size) & (-GRADUS_ADDRESS_LIMIT | 7)) == 0 &&
           are_all(GRADUS_TAG(region.start), region.size / 8, gradus_marking.expected);
}

gradus_step* gradus_mark(gradus_step* top, struct gradus_region region) {
    if (region.size == 0)
        return top;
    if (moves_at_once() && !is_wholly_own(region))
        turn_to_marks(top);
    if (!moves_at_once()) {
        if (!passes_test(region.start, region.size, use_at_hand()))
            return gradus_stop_marks(top);
        gradus_has_unusual_marks = true;
        // The next node is likely to have the owner that this one has.
        const unsigned char tag = *GRADUS_TAG(region.start);
        if (tag >= GRADUS_LOST)
            gradus_marking.expected = eight_of(tag);
    }
    for (gradus_size done = 0; done < region.size && top != NULL; done += LONGEST_STEP)
        top = take_step(top, region.start + done, lesser(region.size - done, LONGEST_STEP));
    return top;
}

/// The heap is laid out by size, so what lies between two small blocks is among small blocks.
static void note_small_block(gradus_address start) {
    const gradus_address first = gradus_marking.block_span == 0 ? start : gradus_marking.first_block;
    gradus_marking.first_block = lesser(first, start);
    gradus_marking.block_span =
        greater(first + gradus_marking.block_span, start + 1) - gradus_marking.first_block;
}

gradus_step* gradus_mark_right(gradus_step* top, gradus_address block, gradus_size stride,
                               gradus_integer count) {
    if (gradus_is_unknown_block(block))
        return top;
    struct block* header = (struct block*)gradus_block_of_size(block, gradus_size_of(count, stride));
    if (header != NULL && moves_at_once() && header->right != gradus_rights.owner)
        turn_to_marks(top);
    if (header == NULL || !permits(header->right, use_at_hand()))
        return gradus_stop_marks(top);
    if (header->size <= SMALL_BLOCK && header->offset == GRADUS_HEADER_SIZE)
        note_small_block(block);
    gradus_has_unusual_marks = true;
    expect_right(header->right);
    *top++ = GRADUS_STEP((gradus_address)header, 1) + GRADUS_STEP_HAS_RIGHT + gradus_marking.flags;
    if (moves_at_once())
        header->right = (unsigned char)gradus_marking.new_tags;
    else if (!mark_in_word((gradus_address)header, (gradus_address)header + 1))
        return gradus_stop_marks(top);
    return top;
}

gradus_address gradus_marked_end(gradus_address start, gradus_address end) {
    end = lesser(end, GRADUS_ADDRESS_LIMIT);
    for (; start < end; start = (start | 7) + 1) {
        const unsigned missing = bits_of(start, end) & ~*GRADUS_MARK(start);
        if (missing != 0)
            return (start & -8UL) + __builtin_ctz(missing);
    }
    return end;
}
