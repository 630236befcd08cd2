#include "runtime/explain.h"

#include "runtime/regions.h"
#include "runtime/shadow.h"

/// How far a report looks for the ends of a variable.
#define SEARCH_LIMIT (1UL << 20)

static const char* why_not(gradus_owner owner) {
    if (owner == GRADUS_CONSTANT)
        return "is read-only";
    if (owner == GRADUS_LOST)
        return "was given away to a call, and lost: its `ensures` did not hand it back";
    if (owner == GRADUS_LENT_AMBIENT || (owner == gradus_rights.read_floor && owner % 2 == 1))
        return "is only on loan";
    if (owner >= gradus_rights.read_floor)
        return "is only on loan: the invariant of a running loop does not own it";
    return "was not passed in by `requires`";
}

static gradus_owner owner_before(gradus_address address) {
    return address > LOWEST_ADDRESS ? owner_at(address - 1) : GRADUS_UNSEEN;
}

void gradus_refuse_local(long offset, gradus_size size, int is_in_scope) {
    if (is_in_scope)
        gradus_because("offset %ld is out of bounds of an object of %lu bytes",
                       offset < 0 ? offset : (long)greater(offset, size), size);
    else
        gradus_because("the memory is that of a local variable that is out of scope");
}

static void explain_gap(gradus_address address) {
    enum { NEAR = 24 };
    gradus_address end = address;
    while (address - end < NEAR && owner_before(end) == GRADUS_GAP)
        --end;
    gradus_address start = end;
    while (end - start < SEARCH_LIMIT && is_live(owner_before(start)) && owner_before(start) < GRADUS_AMBIENT)
        --start;
    if (start < end && end - start < SEARCH_LIMIT)
        gradus_refuse_local((long)(address - start), end - start, true);
    else if (is_live(owner_before(end))) // Where a constant or an ambient object starts is not recorded.
        gradus_because("it is out of bounds, %lu bytes past the end of an object", address - end);
    else
        gradus_because("the address %#lx is out of bounds of every object", address);
}

static void explain_in_heap(gradus_address address, gradus_owner owner, const struct block* block) {
    // A header is as likely to be reached from the block before it as from its own.
    const struct block* before = gradus_block_around((gradus_address)block - 1);
    if (address < first_byte(block) && before != NULL &&
        address - (first_byte(before) + before->size) < first_byte(block) - address)
        block = before;
    const long offset = (long)(address - first_byte(block));
    if (is_live(owner))
        gradus_because("the memory %s (offset %ld of a heap block of %lu bytes)", why_not(owner), offset,
                       block->size);
    else if (block->right == GRADUS_FREED)
        gradus_because("the memory was freed (offset %ld of a heap block of %lu bytes)", offset, block->size);
    else
        gradus_because("offset %ld is out of bounds of a heap block of %lu bytes", offset, block->size);
}

void gradus_explain_refusal(gradus_address address) {
    const gradus_owner owner = address < GRADUS_ADDRESS_LIMIT ? owner_at(address) : GRADUS_UNSEEN;
    const struct block* block = gradus_block_around(address);
    if (block == NULL)
        block = gradus_block_around(address - sizeof *block);
    if (address < LOWEST_ADDRESS)
        gradus_because("the pointer is null (address %#lx)", address);
    else if (block != NULL)
        explain_in_heap(address, owner, block);
    else if (is_live(owner))
        gradus_because("the memory %s", why_not(owner));
    else if (owner == GRADUS_ENDED)
        gradus_refuse_local(0, 0, false);
    else if (owner == GRADUS_GAP || gradus_is_in_heap(address) || gradus_is_in_stacks(address))
        explain_gap(address);
    else
        gradus_because("the pointer is wild: nothing is at address %#lx", address);
}

int gradus_explain_refused_right(const struct block* block) {
    return gradus_because("the right to free the block %s", why_not(block->right));
}
