// Each size of slot has a stretch of addresses to itself, so an address tells its block. What has never
// been a block stays unseen, and so is a gap. Freed slots wait in line. Then they are used again in the order
// of their addresses, so that blocks that are allocated together lie together.
#include "runtime/heap.h"

#include "runtime/frames.h"
#include "runtime/regions.h"
#include "runtime/shadow.h"

#include <gradus/closed.h>

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/single_threaded.h>
#include <sys/sysinfo.h>

enum { CLASSES = 128, STRETCH_BITS = 37, EVEN_CLASSES = 16, STEP = 16, LINE = 64, GARBAGE = 0xBE };
#define STRETCH (1UL << STRETCH_BITS)
#define LARGEST_BLOCK (1UL << 35)
/// Freed bytes of one class that are kept from reuse.
#define QUARANTINE (1UL << 20)
/// A freed slot of this size gives back all its pages but the first, and so they are zero.
#define HUGE_SLOT (1UL << 23)

/// Puts the first block of a stretch at the start of a cache line, and with it many of the others.
#define SKEW (LINE - sizeof(struct block))
/// Each stretch begins this much further in than the last. Otherwise their first blocks, and the tags of
/// those, would all compete for the same few lines of the processor's cache.
#define STAGGER (25UL * PAGE)
/// Small slots need not begin on a page, so they differ within it too.
#define SMALL_STAGGER (9UL * LINE)

static struct size_class {
    gradus_size size;    ///< Of a slot, or 0 until the first is taken.
    gradus_size inverse; ///< 2 to the 64 over twice the odd part of `size`, rounded up.
    gradus_size shift;   ///< Takes `size` to twice its odd part.
    gradus_address first;
    gradus_size slots; ///< How many have ever been taken.

    /// A ring of the numbers of the slots that were freed last, each plus 1.
    gradus_size *waiting, *waiting_end, *longest_waiting;

    unsigned long* ready_bits; ///< Of the slots that have waited long enough.
    gradus_size ready;
    gradus_size cursor; ///< The word of those bits that the search has come to.
} classes[CLASSES];

enum other_blocks gradus_other_blocks;
static gradus_address heap;
static bool is_dirty; ///< New blocks begin with garbage.
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

void gradus_lock_heap(void) {
    if (!__libc_single_threaded)
        pthread_mutex_lock(&mutex);
}

void gradus_unlock_heap(void) {
    if (!__libc_single_threaded)
        pthread_mutex_unlock(&mutex);
}

/// Sizes go up in even steps to 256, and then in four steps to each doubling.
static gradus_size slot_size(gradus_size index) {
    if (index < EVEN_CLASSES)
        return STEP * (index + 1);
    return (5 + index % 4) << (index / 4 + 2);
}

static gradus_size class_for(gradus_size size) {
    if (size <= (gradus_size)STEP * EVEN_CLASSES)
        return (size - 1) / STEP;
    const gradus_size shift = 61 - __builtin_clzl(size - 1);
    return 4 * (shift - 2) + ((size - 1) >> shift) - 4;
}

/// With the next header, it is wide enough for one more element of any likely array.
static gradus_size gap_after(gradus_size size) {
    return size <= STEP ? STEP - size : lesser(size - STEP, 48) + lesser(size / 16 & -STEP, 2048);
}

bool gradus_is_in_heap(gradus_address address) {
    return heap != 0 && address - heap < CLASSES * STRETCH;
}

static struct size_class* class_around(gradus_address address) {
    return &classes[(address - heap) >> STRETCH_BITS];
}

/// A division would take as long as all the rest of `free`.
static gradus_size slot_number(const struct size_class* class, gradus_address address) {
    const gradus_size units = (address - class->first) >> class->shift;
    return (gradus_size)((gradus_unsigned_wide)units * class->inverse >> 64);
}

static struct block* slot_at(const struct size_class* class, gradus_size number) {
    return (struct block*)(class->first + number * class->size);
}

struct block* gradus_block_around(gradus_address address) {
    if (!gradus_is_in_heap(address))
        return NULL;
    const struct size_class* class = class_around(address);
    return address - class->first < class->slots * class->size ? slot_at(class, slot_number(class, address))
                                                               : NULL;
}

__attribute__((cold, noinline)) static void explain_not_live(gradus_address address) {
    const struct block* block = gradus_block_around(address);
    if (block == NULL)
        gradus_because(address == 0 ? "the pointer is null" : "the pointer is not to a heap block");
    else if (first_byte(block) != address)
        gradus_because("the pointer is at offset %ld of a heap block of %lu bytes, not at its start",
                       (long)(address - first_byte(block)), block->size);
    else
        gradus_because("the block of %lu bytes was already freed", block->size);
}

struct block* gradus_live_block(gradus_address address) {
    // The header nearly always stands right in front, and is seldom in the cache.
    __builtin_prefetch((const struct block*)address - 1);
    struct block* block = gradus_block_around(address);
    if (block != NULL && first_byte(block) == address && block->right != GRADUS_FREED)
        return block;
    explain_not_live(address);
    return NULL;
}

bool gradus_is_unknown_block(gradus_address address) {
    if (gradus_other_blocks == NO_OTHER_BLOCKS)
        return false;
    const struct block* block = gradus_block_around(address);
    if (block == NULL)
        return gradus_is_foreign(address);
    return gradus_other_blocks == BLOCKS_INSIDE_BLOCKS && block->right != GRADUS_FREED &&
           first_byte(block) < address;
}

__attribute__((noinline)) static void open_class(struct size_class* class) {
    if (heap == 0)
        heap = reserve(0, CLASSES * STRETCH);
    is_dirty = secure_getenv("GRADUS_DIRTY_HEAP") != NULL;
    const gradus_size index = class - classes;
    const gradus_size size = slot_size(index);
    class->shift = __builtin_ctzl(size) - 1;
    class->inverse = -1UL / (size >> class->shift) + 1;
    class->first = heap + index * (STRETCH + STAGGER) + (size < PAGE ? SKEW + index * SMALL_STAGGER : 0);
    const gradus_size ring = (QUARANTINE + size - 1) / size;
    class->waiting = (gradus_size*)reserve(0, (ring + STRETCH / size / 64 + 1) * sizeof(gradus_size));
    class->longest_waiting = class->waiting;
    class->ready_bits = class->waiting_end = class->waiting + ring;
    class->size = size;
}

/// A search begins only when enough is ready to pay for it, and then goes on to the last slot.
static struct block* take_ready_slot(struct size_class* class) {
    while (class->ready > (class->cursor == 0 ? class->slots / 8 : 0)) {
        unsigned long* word = &class->ready_bits[class->cursor];
        if (*word != 0) {
            const gradus_size number = 64 * class->cursor + __builtin_ctzl(*word);
            *word &= *word - 1;
            --class->ready;
            return slot_at(class, number);
        }
        if (++class->cursor * 64 >= class->slots)
            class->cursor = 0;
    }
    class->cursor = 0;
    return NULL;
}

static struct block* take_slot(struct size_class* class, bool* is_fresh) {
    gradus_lock_heap();
    if (class->size == 0)
        open_class(class);
    struct block* block = take_ready_slot(class);
    *is_fresh = block == NULL;
    if (*is_fresh && (class->slots + 2) * class->size < STRETCH - CLASSES * STAGGER)
        block = slot_at(class, class->slots++);
    gradus_unlock_heap();
    return block;
}

/// The slot that has waited longest makes way for it.
static void put_in_line(struct size_class* class, gradus_size number) {
    gradus_lock_heap();
    // The ring is too long to stay in the cache.
    __builtin_prefetch(class->longest_waiting + LINE / sizeof *class->waiting);
    const gradus_size oldest = *class->longest_waiting;
    *class->longest_waiting = number + 1;
    if (++class->longest_waiting == class->waiting_end)
        class->longest_waiting = class->waiting;
    if (oldest != 0) {
        class->ready_bits[(oldest - 1) / 64] |= 1UL << (oldest - 1) % 64;
        ++class->ready;
    }
    gradus_unlock_heap();
}

/// The kernel would refuse a plain build more than the machine has.
static bool could_fit(gradus_size size) {
    struct sysinfo machine;
    return size < HUGE_SLOT || (size <= LARGEST_BLOCK && sysinfo(&machine) == 0 &&
                                size / machine.mem_unit <= machine.totalram + machine.totalswap);
}

static void give(struct block* block, gradus_owner owner) {
    const gradus_address start = first_byte(block);
    block->right = owner;
    gradus_set_object(start, block->size, owner);
    if (is_inner_owner(owner)) {
        gradus_note_held((struct holding){start, start + block->size, NULL});
        gradus_note_held((struct holding){.block = block});
    }
}

void* gradus_new_block(gradus_size size, gradus_size alignment, bool is_zeroed, gradus_owner owner) {
    alignment = greater(alignment, sizeof(struct block));
    bool is_fresh = false;
    struct block* block = NULL;
    if (could_fit(size) && alignment <= 1UL << 31)
        block = take_slot(&classes[class_for(alignment + size + gap_after(size))], &is_fresh);
    if (block == NULL) {
        errno = ENOMEM;
        return NULL;
    }
    const gradus_address start = round_up((gradus_address)(block + 1), alignment);
    block->size = size;
    block->offset = (unsigned)(start - (gradus_address)block);
    give(block, owner);
    if (is_zeroed && !is_fresh)
        memset((void*)start, 0, class_around(start)->size >= HUGE_SLOT ? lesser(size, PAGE) : size);
    if (is_dirty && !is_zeroed)
        memset((void*)start, GARBAGE, lesser(size, PAGE));
    return (void*)start;
}

static struct block* block_to_free(const void* pointer) {
    struct block* block = gradus_live_block((gradus_address)pointer);
    if (block == NULL)
        gradus_fail("<unchecked code>:0:0\nfree\na call of free or realloc");
    return block;
}

static void free_block(struct block* block) {
    const gradus_address slot = (gradus_address)block;
    struct size_class* class = class_around(slot);
    const gradus_size size = class->size;
    block->right = GRADUS_FREED;
    if (size >= HUGE_SLOT) {
        gradus_forget_pages(slot, size);
        if (madvise((void*)(slot + PAGE), size - PAGE, MADV_DONTNEED) != 0) // They may be locked.
            memset((void*)(slot + PAGE), 0, size - PAGE);
    } else {
        fill_tags(first_byte(block), (block->size + 7) / 8, GRADUS_FREED);
    }
    put_in_line(class, slot_number(class, slot));
}

void gradus_release(void* block) {
    if (block != NULL)
        free_block(block_to_free(block));
}

void* gradus_move_block(void* old, gradus_size size, gradus_owner owner) {
    if (old == NULL)
        return gradus_new_block(size, 1, false, owner);
    struct block* block = block_to_free(old);
    void* moved = NULL;
    if (size != 0) {
        moved = gradus_new_block(size, 1, false, owner);
        if (moved == NULL)
            return NULL;
        memcpy(moved, old, lesser(size, block->size));
    }
    free_block(block);
    return moved;
}

void gradus_adopt_block(const void* pointer) {
    struct block* block = gradus_block_around((gradus_address)pointer);
    if (block != NULL && block->right == GRADUS_AMBIENT && first_byte(block) == (gradus_address)pointer)
        give(block, gradus_rights.owner);
}

void* gradus_allocate(gradus_size count, gradus_size size, bool is_zeroed) {
    return gradus_new_block(gradus_total_size(count, size), 1, is_zeroed, gradus_rights.owner);
}

void* gradus_allocate_for_good(gradus_size count, gradus_size size) {
    struct block* after_header = gradus_allocate(count, size, true);
    if (after_header != NULL)
        after_header[-1].right = GRADUS_LOST;
    return after_header;
}

// The block is never freed, so only reports read its size, and they leave the stamp out.
void* gradus_allocate_stamped(gradus_size size) {
    struct block* after_header = gradus_allocate_for_good(1, GRADUS_STAMPED_SIZE(size));
    if (after_header != NULL)
        after_header[-1].size = size;
    return after_header;
}
