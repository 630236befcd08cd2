// Each size of slot has a stretch of addresses to itself, so an address tells its block. What has never
// been a block stays unseen, and so is a gap. Freed slots wait in line. Then they are used again in the order
// of their addresses, so that blocks that are allocated together lie together.
#include "runtime/heap.h"

#include "runtime/frames.h"
#include "runtime/regions.h"
#include "runtime/shadow.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/single_threaded.h>
#include <sys/sysinfo.h>

enum { CLASSES = 128, STRETCH_BITS = 37, EVEN_CLASSES = 16, STEP = 16 };
#define STRETCH (1UL << STRETCH_BITS)
#define LARGEST_BLOCK (1UL << 35)
/// Freed bytes of one class that are kept from reuse.
#define QUARANTINE (1UL << 20)
/// A freed slot of this size gives its pages back.
#define HUGE_SLOT (1UL << 23)

struct freed {
    struct block block;
    struct freed* next;
};

static struct size_class {
    gradus_size used; ///< Bytes of its stretch that have been slots.
    gradus_size waiting;
    struct freed *oldest, *newest;
    gradus_size ready;  ///< Bytes of the slots that have waited long enough. Each has its bit set.
    gradus_size cursor; ///< The word of those bits that the search has come to.
} classes[CLASSES];

enum other_blocks gradus_other_blocks;
static gradus_address heap;
static unsigned long (*ready_bits)[STRETCH / STEP / 64];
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

/// The shorter division is much the quicker on some processors.
static gradus_size slot_number(gradus_size offset, gradus_size size) {
    return (offset | size) >> 32 ? offset / size : (unsigned)offset / (unsigned)size;
}

static struct block* slot_at(gradus_size index, gradus_size offset) {
    return (struct block*)(heap + index * STRETCH + offset);
}

struct block* gradus_block_around(gradus_address address) {
    if (!gradus_is_in_heap(address))
        return NULL;
    const gradus_size index = (address - heap) >> STRETCH_BITS;
    const gradus_size offset = (address - heap) % STRETCH;
    if (offset >= classes[index].used)
        return NULL;
    const gradus_size size = slot_size(index);
    return slot_at(index, slot_number(offset, size) * size);
}

struct block* gradus_live_block(gradus_address address) {
    struct block* block = gradus_block_around(address);
    if (block == NULL)
        gradus_because(address == 0 ? "the pointer is null" : "the pointer is not to a heap block");
    else if (first_byte(block) != address)
        gradus_because("the pointer is at offset %ld of a heap block of %lu bytes, not at its start",
                       (long)(address - first_byte(block)), block->size);
    else if (block->right == GRADUS_FREED)
        gradus_because("the block of %lu bytes was already freed", block->size);
    else
        return block;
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

/// A search begins only when enough is ready to pay for it, and then goes on to the end of the stretch.
static struct block* take_ready_slot(gradus_size index, gradus_size size) {
    struct size_class* class = &classes[index];
    unsigned long* bits = ready_bits[index];
    while (class->ready > (class->cursor == 0 ? class->used / 8 : 0)) {
        unsigned long* word = &bits[class->cursor];
        if (*word != 0) {
            const gradus_size number = 64 * class->cursor + __builtin_ctzl(*word);
            *word &= *word - 1;
            class->ready -= size;
            return slot_at(index, number * size);
        }
        if (++class->cursor * 64 * size >= class->used)
            class->cursor = 0;
    }
    class->cursor = 0;
    return NULL;
}

static struct block* take_slot(gradus_size index, bool* is_fresh) {
    struct size_class* class = &classes[index];
    const gradus_size size = slot_size(index);
    gradus_lock_heap();
    if (heap == 0) {
        heap = reserve(0, CLASSES * STRETCH);
        ready_bits = (void*)reserve(0, CLASSES * sizeof *ready_bits);
    }
    struct block* block = take_ready_slot(index, size);
    *is_fresh = block == NULL;
    if (*is_fresh && class->used + size < STRETCH) {
        block = slot_at(index, class->used);
        class->used += size;
    }
    gradus_unlock_heap();
    return block;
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
        block = take_slot(class_for(alignment + size + gap_after(size)), &is_fresh);
    if (block == NULL) {
        errno = ENOMEM;
        return NULL;
    }
    const gradus_address start = round_up((gradus_address)(block + 1), alignment);
    block->size = size;
    block->offset = (unsigned)(start - (gradus_address)block);
    give(block, owner);
    return is_zeroed && !is_fresh ? memset((void*)start, 0, size) : (void*)start;
}

static struct block* block_to_free(const void* pointer) {
    struct block* block = gradus_live_block((gradus_address)pointer);
    if (block == NULL)
        gradus_fail("<unchecked code>:0:0\nfree\na call of free or realloc");
    return block;
}

static void free_block(struct block* block) {
    const gradus_address slot = (gradus_address)block;
    const gradus_size index = (slot - heap) >> STRETCH_BITS;
    const gradus_size size = slot_size(index);
    block->right = GRADUS_FREED;
    if (size >= HUGE_SLOT) {
        gradus_forget_pages(slot, size);
        madvise((void*)(slot + PAGE), size - PAGE, MADV_DONTNEED);
    } else {
        fill_tags(first_byte(block), (block->size + 7) / 8, GRADUS_FREED);
    }

    struct size_class* class = &classes[index];
    struct freed* freed = (struct freed*)block;
    gradus_lock_heap();
    *(class->waiting == 0 ? &class->oldest : &class->newest->next) = freed;
    class->newest = freed;
    class->waiting += size;
    if (class->waiting > QUARANTINE + size) {
        const gradus_size number = slot_number(((gradus_address) class->oldest - heap) % STRETCH, size);
        ready_bits[index][number / 64] |= 1UL << number % 64;
        class->ready += size;
        class->waiting -= size;
        class->oldest = class->oldest->next;
        __builtin_prefetch(&class->oldest->next);
    }
    gradus_unlock_heap();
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
