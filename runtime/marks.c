#include "runtime/marks.h"

#include "runtime/access.h"
#include "runtime/regions.h"
#include "runtime/shadow.h"
#include "runtime/walk.h"

#include <string.h>

enum { TURNS_SAT_OUT = 15, LONGEST_STEP = 1 << 14, SHALLOW_STACK = 1 << 14, SMALL_BLOCK = 64 };

struct gradus_marking gradus_marking;
gradus_step* gradus_kept_steps = FIRST_STEP;
bool gradus_has_unusual_marks;
static bool is_only_looking, has_long_step;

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
}

int gradus_end_borrowing(void) {
    gradus_marking.flags = 0;
    gradus_marking.expected = pattern_of(gradus_rights.owner);
    expect_right(gradus_rights.owner);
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

gradus_step* gradus_begin_marks(unsigned char* pause, enum gradus_demand demand) {
    if (gradus_rights.owner == GRADUS_AMBIENT)
        return NULL;
    if (*pause > 0) {
        --*pause;
        return NULL;
    }
    if (gradus_marking.top != gradus_kept_steps)
        make_blank();
    is_only_looking = demand == GRADUS_LOOKING;
    has_long_step = gradus_has_unusual_marks = false;
    gradus_marking.top = NULL;
    gradus_marking.stack_floor = gradus_stack_pointer() - SHALLOW_STACK;
    gradus_end_borrowing();
    return gradus_kept_steps;
}

gradus_step* gradus_stop_marks(gradus_step* top) {
    if (top != NULL)
        gradus_marking.top = top;
    return NULL;
}

void gradus_abandon_marks(unsigned char* pause, gradus_step* top) {
    gradus_stop_marks(top);
    gradus_erase_marks();
    gradus_forgive();
    *pause = TURNS_SAT_OUT;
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

static bool mark_words(gradus_address start, gradus_size count) {
    unsigned char* marks = GRADUS_MARK(start);
    if (count <= 8) {
        const bool are_new = gradus_differences(marks, count, 0) == 0;
        gradus_fill(marks, count, -1UL);
        return are_new;
    }
    const bool are_new = marks[0] == 0 && memcmp(marks, marks + 1, count - 1) == 0;
    memset(marks, -1, count);
    return are_new;
}

static gradus_step* take_step(gradus_step* top, gradus_address start, gradus_size size) {
    *top++ = GRADUS_STEP(start, size) + gradus_marking.flags;
    has_long_step |= start % 8 + size > 64;
    const gradus_address end = start + size;
    const gradus_address first = lesser(round_up(start, 8), end);
    const gradus_address last = greater(end & -8UL, first);
    const bool is_new = (start == first || mark_in_word(start, first)) &&
                        (first == last || mark_words(first, (last - first) / 8)) &&
                        (last == end || mark_in_word(last, end));
    return is_new ? top : gradus_stop_marks(top);
}

gradus_step* gradus_mark(gradus_step* top, struct gradus_region region) {
    if (region.size == 0)
        return top;
    if (!(use_at_hand() == READING ? gradus_may_read(region.start, region.size)
                                   : gradus_may_write(region.start, region.size)))
        return gradus_stop_marks(top);
    gradus_has_unusual_marks = true;
    // The next node is likely to have the owner that this one has.
    const unsigned char tag = *GRADUS_TAG(region.start);
    if (tag >= GRADUS_LOST)
        gradus_marking.expected = 0x0101010101010101UL * tag;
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
    const struct block* header = gradus_block_of_size(block, gradus_size_of(count, stride));
    if (header == NULL || !permits(header->right, use_at_hand()))
        return gradus_stop_marks(top);
    if (header->size <= SMALL_BLOCK && header->offset == GRADUS_HEADER_SIZE)
        note_small_block(block);
    gradus_has_unusual_marks = true;
    expect_right(header->right);
    *top++ = GRADUS_STEP((gradus_address)header, 1) + GRADUS_STEP_HAS_RIGHT + gradus_marking.flags;
    return mark_in_word((gradus_address)header, (gradus_address)header + 1) ? top : gradus_stop_marks(top);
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
