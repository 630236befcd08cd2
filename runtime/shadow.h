// The owner of each byte. Ranges are half open, and lie below GRADUS_ADDRESS_LIMIT.
#pragma once

#include <gradus/ownership.h>

#include <stdbool.h>

#define LOWEST_ADDRESS (1UL << 22)
#define SHADOW_SIZE (GRADUS_ADDRESS_LIMIT / 8)

#define BOARD (*(struct gradus_board*)GRADUS_BOARD)

/// Bytes up to `end` that have one owner.
struct run {
    gradus_address end;
    gradus_owner owner;
};

void gradus_map_shadow(void);

/// A run that begins at `start` and ends by `end`. It need not be the longest.
struct run gradus_run_at(gradus_address start, gradus_address end);
void gradus_set_owner(gradus_address start, gradus_address end, gradus_owner owner);
/// For an object that starts on a word: the rest of its last word becomes a gap.
void gradus_set_object(gradus_address start, gradus_size size, gradus_owner owner);
/// Gives `owner` the bytes whose owner is within [lowest, highest], and tells whether there were any.
bool gradus_replace_owners(gradus_address start, gradus_address end, gradus_owner lowest,
                           gradus_owner highest, gradus_owner owner);
/// Whether `owner` has any of the bytes.
bool gradus_has_any(gradus_address start, gradus_address end, gradus_owner owner);

/// Makes whole pages unseen again.
void gradus_forget_pages(gradus_address start, gradus_size size);

/// Whether memory there would not be the run time's to hand out.
bool gradus_is_foreign(gradus_address address);
/// Asks the kernel about an address whose `owner` is unseen or constant, and makes it and its surroundings
/// ambient or constant. False if that changes nothing for it.
bool gradus_meet_foreign(gradus_address address, gradus_owner owner);

static inline gradus_owner owner_at(gradus_address address) {
    return gradus_run_at(address, address + 1).owner;
}

/// Such a tag is of a word in which an object ends: a few bytes of one owner, and then a gap.
static inline bool is_prefix(unsigned tag) {
    return tag >= GRADUS_PREFIX && tag < GRADUS_LOST;
}

static inline unsigned prefix_length(unsigned char tag) {
    return tag % 8;
}

static inline gradus_owner prefix_owner(unsigned tag) {
    static const gradus_owner owners[] = {GRADUS_OUTERMOST, GRADUS_AMBIENT, GRADUS_CONSTANT, GRADUS_UNSEEN};
    return owners[(tag - GRADUS_PREFIX) / 8];
}

/// Eight tags at once.
static inline unsigned long eight_of(unsigned char tag) {
    return 0x0101010101010101UL * tag;
}

/// Most objects are a few words, and are done without a call.
static inline void fill_tags(gradus_address start, gradus_size count, unsigned char tag) {
    unsigned char* tags = GRADUS_TAG(start);
    if (count > 16) {
        __builtin_memset(tags, tag, count);
    } else if (count >= 8) {
        __builtin_memset(tags, tag, 8);
        __builtin_memset(tags + count - 8, tag, 8);
    } else if (count >= 4) {
        __builtin_memset(tags, tag, 4);
        __builtin_memset(tags + count - 4, tag, 4);
    } else if (count > 0) {
        tags[0] = tags[count / 2] = tags[count - 1] = tag;
    }
}

static inline bool is_live(gradus_owner owner) {
    return owner >= GRADUS_LOST;
}
