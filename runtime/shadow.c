#include "runtime/shadow.h"

#include "runtime/marks.h"
#include "runtime/regions.h"

#include <string.h>

enum { WORD = 8, CHUNK_BITS = 24 };
_Static_assert(GRADUS_BOARD == GRADUS_SHADOW - PAGE && sizeof BOARD + GRADUS_REACH / WORD < PAGE,
               "a page on each side of the shadow must cover the reach, and the board");
#define CHUNK_SIZE (1UL << CHUNK_BITS)

/// For each chunk of memory that has a split word, a table with an owner for each byte.
static gradus_owner** chunks;

void gradus_map_shadow(void) {
    if (chunks != NULL)
        return;
    reserve(GRADUS_SHADOW - PAGE, PAGE + SHADOW_SIZE + PAGE);
    for (unsigned n = 0; 1U << n <= WORD; ++n)
        BOARD.stray_bits[n] = -GRADUS_ADDRESS_LIMIT | ((1U << n) - 1);
    BOARD.variables_tag = GRADUS_OUTERMOST;
    reserve(START_OF_MARKS, END_OF_TRAIL - START_OF_MARKS);
    chunks = (gradus_owner**)reserve(0, (GRADUS_ADDRESS_LIMIT >> CHUNK_BITS) * sizeof *chunks);
}

static gradus_owner* split_owners(gradus_address address) {
    gradus_owner** chunk = &chunks[address >> CHUNK_BITS];
    gradus_owner* table = __atomic_load_n(chunk, __ATOMIC_ACQUIRE);
    if (table == NULL) {
        gradus_owner* fresh = (gradus_owner*)reserve(0, CHUNK_SIZE * sizeof *fresh);
        if (__atomic_compare_exchange_n(chunk, &table, fresh, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
            table = fresh;
        else
            munmap(fresh, CHUNK_SIZE * sizeof *fresh);
    }
    return table + address % CHUNK_SIZE;
}

/// Owners too deep for a tag are kept as those of split words are.
static unsigned char tag_of(gradus_owner owner) {
    const bool fits = owner < GRADUS_AMBIENT_TAG || owner >= GRADUS_LENT_AMBIENT;
    return owner == GRADUS_AMBIENT ? GRADUS_AMBIENT_TAG : fits ? (unsigned char)owner : GRADUS_SPLIT;
}

static gradus_owner owner_of(unsigned char tag) {
    return tag == GRADUS_AMBIENT_TAG ? GRADUS_AMBIENT : (gradus_owner)(int)(signed char)tag;
}

struct run gradus_run_at(gradus_address start, gradus_address end) {
    const unsigned char tag = *GRADUS_TAG(start);
    const gradus_address word = start & -WORD;
    if (is_prefix(tag)) {
        if (start % WORD < prefix_length(tag))
            return (struct run){lesser(word + prefix_length(tag), end), prefix_owner(tag)};
        return (struct run){lesser(word + WORD, end), GRADUS_GAP};
    }
    if (tag == GRADUS_SPLIT) {
        const gradus_owner* owners = split_owners(start);
        const gradus_size most = lesser(word + WORD, end) - start;
        gradus_size count = 1;
        while (count < most && owners[count] == owners[0])
            ++count;
        return (struct run){start + count, owners[0]};
    }
    gradus_address next = word + WORD;
    const unsigned long eight_tags = eight_of(tag);
    while (next + WORD * sizeof eight_tags <= end &&
           memcmp(GRADUS_TAG(next), &eight_tags, sizeof eight_tags) == 0)
        next += WORD * sizeof eight_tags;
    while (next < end && *GRADUS_TAG(next) == tag)
        next += WORD;
    return (struct run){lesser(next, end), owner_of(tag)};
}

/// The tag for `count` bytes of `owner` and then a gap, or GRADUS_SPLIT.
static unsigned char prefix_tag(gradus_owner owner, gradus_size count) {
    for (unsigned tag = GRADUS_PREFIX; tag < GRADUS_LOST; tag += WORD)
        if (prefix_owner(tag) == owner)
            return (unsigned char)(tag + count);
    return GRADUS_SPLIT;
}

static void store_word(gradus_address word, const gradus_owner owners[WORD]) {
    gradus_size same = 1;
    while (same < WORD && owners[same] == owners[0])
        ++same;
    gradus_size known = same;
    while (known < WORD && owners[known] == GRADUS_GAP)
        ++known;
    const unsigned char tag = same == WORD    ? tag_of(owners[0])
                              : known == WORD ? prefix_tag(owners[0], same)
                                              : GRADUS_SPLIT;
    if (tag == GRADUS_SPLIT)
        memcpy(split_owners(word), owners, WORD * sizeof *owners);
    __atomic_store_n(GRADUS_TAG(word), tag, __ATOMIC_RELEASE);
}

static void set_within_word(gradus_address start, gradus_address end, gradus_owner owner) {
    const gradus_address word = start & -WORD;
    gradus_owner owners[WORD];
    for (gradus_address at = word; at < word + WORD;)
        for (const struct run run = gradus_run_at(at, word + WORD); at < run.end; ++at)
            owners[at - word] = at >= start && at < end ? owner : run.owner;
    store_word(word, owners);
}

static void set_words(gradus_address start, gradus_address end, gradus_owner owner) {
    const unsigned char tag = tag_of(owner);
    for (gradus_address word = start; tag == GRADUS_SPLIT && word < end; word += WORD) {
        gradus_owner* owners = split_owners(word);
        for (int i = 0; i < WORD; ++i)
            owners[i] = owner;
    }
    fill_tags(start, (end - start) / WORD, tag);
}

void gradus_set_owner(gradus_address start, gradus_address end, gradus_owner owner) {
    const gradus_address first = lesser(round_up(start, WORD), end);
    const gradus_address last = greater(end & -WORD, first);
    if (start < first)
        set_within_word(start, first, owner);
    set_words(first, last, owner);
    if (last < end)
        set_within_word(last, end, owner);
}

__attribute__((noinline)) static void set_any_object(gradus_address start, gradus_size size,
                                                     gradus_owner owner) {
    const gradus_address last = start + (size & -WORD);
    set_words(start, last, owner);
    if (size % WORD == 0)
        return;
    const unsigned char tag = prefix_tag(owner, size % WORD);
    if (tag == GRADUS_SPLIT) {
        gradus_owner* owners = split_owners(last);
        for (gradus_size i = 0; i < WORD; ++i)
            owners[i] = i < size % WORD ? owner : GRADUS_GAP;
    }
    *GRADUS_TAG(last) = tag;
}

void gradus_set_object(gradus_address start, gradus_size size, gradus_owner owner) {
    if (owner != GRADUS_OUTERMOST)
        return set_any_object(start, size, owner);
    fill_tags(start, size / WORD, GRADUS_OUTERMOST);
    if (size % WORD != 0)
        *GRADUS_TAG(start + size) = GRADUS_LAST_TAG(size % WORD);
}

bool gradus_replace_owners(gradus_address start, gradus_address end, gradus_owner lowest,
                           gradus_owner highest, gradus_owner owner) {
    bool has_replaced = false;
    while (start < end) {
        const struct run run = gradus_run_at(start, end);
        if (run.owner >= lowest && run.owner <= highest) {
            gradus_set_owner(start, run.end, owner);
            has_replaced = true;
        }
        start = run.end;
    }
    return has_replaced;
}

bool gradus_has_any(gradus_address start, gradus_address end, gradus_owner owner) {
    while (start < end) {
        const struct run run = gradus_run_at(start, end);
        if (run.owner == owner)
            return true;
        start = run.end;
    }
    return false;
}

void gradus_forget_pages(gradus_address start, gradus_size size) {
    const gradus_address low = (gradus_address)GRADUS_TAG(start);
    const gradus_address high = low + round_up(size, PAGE) / WORD;
    const gradus_address first = lesser(round_up(low, PAGE), high);
    const gradus_address last = greater(high & -PAGE, first);
    memset((void*)low, GRADUS_UNSEEN, first - low);
    if (first < last)
        madvise((void*)first, last - first, MADV_DONTNEED);
    memset((void*)last, GRADUS_UNSEEN, high - last);
}
