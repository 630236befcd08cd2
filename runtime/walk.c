// Walks, and what a formula may read during one. A walk changes no owner: frames.c moves what it has named.
#include "runtime/walk.h"

#include "runtime/access.h"
#include "runtime/marks.h"
#include "runtime/past.h"
#include "runtime/regions.h"
#include "runtime/shadow.h"

#include <pthread.h>
#include <string.h>

static __thread struct gradus_walk* outermost_walk;
static pthread_key_t walks_key;

static void free_walks(void* unused) {
    (void)unused;
    while (outermost_walk != NULL) {
        struct gradus_walk* walk = outermost_walk;
        outermost_walk = walk->inner;
        gradus_free_footprint(&walk->footprint);
        __libc_free(walk);
    }
}

static void create_key(void) {
    pthread_key_create(&walks_key, free_walks);
}

__attribute__((noinline)) static struct gradus_walk* new_walk(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_key);
    pthread_setspecific(walks_key, &walks_key);
    return zeroed_private(sizeof(struct gradus_walk));
}

struct gradus_walk* gradus_suspend_walks(void) {
    struct gradus_walk* suspended = outermost_walk;
    outermost_walk = NULL;
    return suspended;
}

void gradus_resume_walks(struct gradus_walk* suspended) {
    free_walks(NULL);
    outermost_walk = suspended;
}

struct gradus_walk* gradus_begin_walk(gradus_scope outer, enum gradus_demand demand) {
    struct gradus_walk** kept = outer.walk != NULL ? &outer.walk->inner : &outermost_walk;
    if (*kept == NULL)
        *kept = new_walk();
    struct gradus_walk* walk = *kept;
    gradus_clear_footprint(&walk->footprint);
    walk->outer = outer;
    walk->demand = demand;
    walk->footprint.loans_overlap_all = demand == GRADUS_SHARING;
    walk->is_borrowing = false;
    walk->past = outer.walk != NULL ? outer.walk->past : NULL;
    return walk;
}

gradus_scope gradus_past_scope(gradus_scope current, struct gradus_past* past) {
    struct gradus_walk* walk = gradus_begin_walk(current, GRADUS_LOOKING);
    // Once it is sealed, whatever it has kept was readable on entry.
    walk->outer = gradus_scope_of(NULL, gradus_is_sealed(past) ? GRADUS_PROVED : GRADUS_OUTSIDE);
    walk->past = past;
    return gradus_scope_of(walk, GRADUS_OUTSIDE);
}

int gradus_is_in_past(gradus_scope scope) {
    return scope.walk != NULL && scope.walk->past != NULL;
}

static size_t seal(struct gradus_walk* walk) {
    return walk->footprint.sealed = walk->footprint.claims.count;
}

gradus_scope gradus_scope_from_here(struct gradus_walk* walk) {
    return gradus_scope_of(walk, (long)seal(walk));
}

void gradus_begin_loan(struct gradus_walk* walk) {
    walk->is_borrowing = true;
    walk->loan_start = seal(walk);
}

int gradus_end_loan(struct gradus_walk* walk) {
    walk->is_borrowing = false;
    seal(walk);
    return true;
}

static gradus_scope resolve(gradus_scope scope) {
    while (scope.since == GRADUS_OUTSIDE && scope.walk != NULL)
        scope = scope.walk->outer;
    return scope;
}

static gradus_address named_end(gradus_scope scope, gradus_address start, gradus_address end) {
    if (scope.since == GRADUS_NOTHING)
        return start;
    if (scope.walk == NULL)
        return gradus_marked_end(start, end);
    return gradus_claimed_end(&scope.walk->footprint, scope.since < 0 ? 0 : (size_t)scope.since, start, end);
}

static bool needs_no_naming(gradus_scope scope, gradus_owner owner) {
    return owner >= GRADUS_AMBIENT ||
           (scope.since == GRADUS_NAMED_OR_LENT &&
            (owner == gradus_rights.read_floor || gradus_rights.owner == GRADUS_AMBIENT));
}

static int not_named(void) {
    return gradus_because("it reads memory that it has not named with `acc`");
}

static bool is_visible(gradus_scope scope, gradus_address start, gradus_size size) {
    scope = resolve(scope);
    if (scope.since == GRADUS_PROVED)
        return true;
    if (scope.since == GRADUS_OUTSIDE || (start | size) >= GRADUS_ADDRESS_LIMIT)
        return gradus_may_read(start, size);
    const gradus_address end = start + size;
    while ((start = named_end(scope, start, end)) < end) {
        if (!gradus_may_use(start, 1, READING))
            return false;
        const struct run run = gradus_run_at(start, lesser(end, GRADUS_ADDRESS_LIMIT));
        if (!needs_no_naming(scope, run.owner))
            return not_named();
        start = run.end;
    }
    return true;
}

static bool is_right_visible(gradus_scope scope, const struct block* block) {
    scope = resolve(scope);
    const gradus_address header = (gradus_address)block;
    if (scope.since == GRADUS_PROVED)
        return true;
    if (scope.since == GRADUS_OUTSIDE)
        return gradus_may_use_right(block, READING);
    return named_end(scope, header, header + 1) > header || needs_no_naming(scope, block->right) ||
           not_named();
}

static const void* read_in_past(struct gradus_past* past, gradus_address start, gradus_size size) {
    if (!gradus_is_sealed(past)) {
        gradus_keep(past, start, start + size);
        return (const void*)start;
    }
    const void* bytes = gradus_recall(past, start, size);
    if (bytes != NULL)
        return bytes;
    if (gradus_usable_end(start, start + size, READING) - start == size && start < GRADUS_ADDRESS_LIMIT &&
        owner_at(start) == GRADUS_CONSTANT)
        return (const void*)start;
    gradus_because("\\old reads memory that could not be read on entry, or that `requires` does not name");
    return NULL;
}

const void* gradus_read_in(gradus_scope scope, gradus_address start, gradus_size size) {
    if (!is_visible(scope, start, size))
        return NULL;
    if (gradus_is_in_past(scope))
        return read_in_past(scope.walk->past, start, size);
    return (const void*)start;
}

int gradus_may_sweep(gradus_scope scope, struct gradus_region region) {
    const gradus_address end = region.start + region.size;
    return !gradus_is_in_past(scope) && (region.start | region.size) < GRADUS_ADDRESS_LIMIT &&
           gradus_usable_end(region.start, end, READING) == end &&
           (resolve(scope).since == GRADUS_OUTSIDE || is_visible(scope, region.start, region.size));
}

long gradus_string_length(gradus_scope scope, gradus_address start, gradus_size limit) {
    if (gradus_is_in_past(scope)) {
        for (gradus_size length = 0; length < limit; ++length) {
            const char* next = gradus_read_in(scope, start + length, 1);
            if (next == NULL || *next == '\0')
                return next == NULL ? -1 : (long)length;
        }
        return (long)limit;
    }
    if (limit == 0)
        return 0;
    if (scope.since == GRADUS_PROVED)
        return (long)strnlen((const char*)start, limit);
    const struct scan scan = gradus_scan(start, '\0', limit);
    if (scan.is_blocked) {
        gradus_may_use(start + scan.length, 1, READING);
        return -1;
    }
    const bool is_seen =
        resolve(scope).since == GRADUS_OUTSIDE || is_visible(scope, start, lesser(scan.length + 1, limit));
    return is_seen ? (long)scan.length : -1;
}

static bool needs_ownership(const struct gradus_walk* walk) {
    return walk->demand != GRADUS_LOOKING && !walk->is_borrowing;
}

int gradus_because_of_overlap(void) {
    return gradus_because("it overlaps what an earlier conjunct names");
}

static int claim(struct gradus_walk* walk, gradus_address start, gradus_size size, bool is_right) {
    return gradus_add_claim(&walk->footprint, start, start + size, walk->is_borrowing, is_right,
                            walk->loan_start) ||
           gradus_because_of_overlap();
}

int gradus_acc(struct gradus_walk* walk, struct gradus_region region) {
    if (region.size == 0)
        return true;
    const bool is_held = needs_ownership(walk) ? gradus_may_write(region.start, region.size)
                                               : gradus_read_in(gradus_scope_of(walk, GRADUS_OUTSIDE),
                                                                region.start, region.size) != NULL;
    return is_held && claim(walk, region.start, region.size, false);
}

const struct block* gradus_block_of_size(gradus_address start, gradus_size size) {
    const struct block* header = gradus_live_block(start);
    if (header == NULL || header->size == size)
        return header;
    gradus_because("the block has another size: %lu bytes", header->size);
    return NULL;
}

int gradus_freeable(struct gradus_walk* walk, gradus_address block, gradus_size stride,
                    gradus_integer count) {
    // The past keeps bytes, not rights.
    if (walk->past != NULL || gradus_is_unknown_block(block))
        return true;
    const struct block* header = gradus_block_of_size(block, gradus_size_of(count, stride));
    if (header == NULL)
        return false;
    const bool is_held =
        needs_ownership(walk) ? gradus_may_use_right(header, WRITING) : is_right_visible(walk->outer, header);
    return is_held && claim(walk, (gradus_address)header, 1, true);
}
