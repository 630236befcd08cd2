// The counters live in a shared mapping of the profile, so the file has them however the program ends, and
// forks add to them. The kernel is called directly, since a program may have an `open` or an `mmap` of its
// own.
#include <gradus/profile.h>

#include "runtime/profile_format.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// Byte 0 is locked to add records, and byte N to hold lane N. The last lane is for all who find none free.
enum { LAST_LANE = 64, BUCKETS = 256 };

static struct gradus_counted_unit* units[BUCKETS];
static gradus_size most_growth;

#define FOR_EACH_UNIT(unit)                                                                                  \
    for (int bucket = 0; bucket < BUCKETS; ++bucket)                                                         \
        for (struct gradus_counted_unit* unit = units[bucket]; (unit) != NULL; (unit) = (unit)->next)

static struct gradus_profile_record record_of(const struct gradus_counted_unit* unit, uint64_t lane) {
    return (struct gradus_profile_record){unit->key, lane, unit->count,
                                          unit->is_described ? 0 : unit->description_size};
}

void gradus_add_counted_unit(struct gradus_counted_unit* unit) {
    unit->next = units[unit->key % BUCKETS];
    units[unit->key % BUCKETS] = unit;
    const struct gradus_profile_record record = record_of(unit, 0);
    most_growth += gradus_record_size(&record);
}

/// Such a lock outlives the descriptor, for as long as the file is mapped.
static bool lock(long file, int command, short type, off_t byte) {
    const struct flock range = {.l_type = type, .l_start = byte, .l_len = 1};
    return TEMP_FAILURE_RETRY(syscall(SYS_fcntl, file, command, &range)) == 0;
}

static bool write_at(long file, gradus_size place, const void* bytes, gradus_size size) {
    errno = ENOSPC; // If only a part is written.
    return syscall(SYS_pwrite64, file, bytes, size, place) == (long)size;
}

/// False if the records are damaged.
static bool find_places(const char* profile, gradus_size size, uint64_t lane) {
    for (gradus_size at = sizeof(struct gradus_profile_header); at < size;) {
        const struct gradus_profile_record* record = (const void*)(profile + at);
        if (!gradus_record_fits(record, size - at))
            return false;
        for (struct gradus_counted_unit* unit = units[record->key % BUCKETS]; unit != NULL;
             unit = unit->next) {
            unit->is_described |= unit->key == record->key;
            if (unit->key == record->key && unit->count == record->count && lane == record->lane)
                unit->place = at + sizeof *record;
        }
        at += gradus_record_size(record);
    }
    return true;
}

/// The zeros are written out, so that a full disk shows here and not as a signal at some later count.
static bool add_record(long file, struct gradus_counted_unit* unit, uint64_t lane, uint64_t* size) {
    static const char zeros[4096];
    const struct gradus_profile_record record = record_of(unit, lane);
    const gradus_size start = *size;
    *size += gradus_record_size(&record);
    for (gradus_size at = start; at < *size; at += sizeof zeros)
        if (!write_at(file, at, zeros, *size - at < sizeof zeros ? *size - at : sizeof zeros))
            return false;
    unit->place = start + sizeof record;
    return write_at(file, start, &record, sizeof record) &&
           write_at(file, unit->place + unit->count * sizeof *unit->counts, unit->description,
                    record.description_size);
}

static void move_counts(struct gradus_counted_unit* unit, unsigned long* counts) {
    for (gradus_size i = 0; i < unit->count; ++i)
        if (unit->counts[i] != 0)
            __atomic_fetch_add(&counts[i], unit->counts[i], __ATOMIC_RELAXED);
    unit->counts = counts;
}

/// Gives the reason if it fails.
static const char* count_into(long file) {
    struct stat status;
    if (file < 0 || !lock(file, F_OFD_SETLKW, F_WRLCK, 0) || syscall(SYS_fstat, file, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return S_ISCHR(status.st_mode) ? NULL : "it is not a file"; // /dev/null asks for no counts.

    const struct gradus_profile_header empty = {GRADUS_PROFILE_SIGNATURE, sizeof empty};
    if (status.st_size == 0) {
        status.st_size = sizeof empty;
        if (!write_at(file, 0, &empty, sizeof empty))
            return strerror(errno);
    }
    char* profile = (char*)syscall(SYS_mmap, NULL, status.st_size + most_growth,
                                   (long)(PROT_READ | PROT_WRITE), (long)MAP_SHARED, file, 0L);
    if (profile == MAP_FAILED)
        return strerror(errno);
    struct gradus_profile_header* header = (void*)profile;
    if (memcmp(header->signature, empty.signature, sizeof empty.signature) != 0)
        return "it is not a profile of this version";

    uint64_t lane = 1;
    while (lane < LAST_LANE && !lock(file, F_OFD_SETLK, F_WRLCK, (off_t)lane))
        ++lane;
    uint64_t size = header->size;
    if (size < sizeof *header || size > (uint64_t)status.st_size || !find_places(profile, size, lane))
        return "it is damaged";
    FOR_EACH_UNIT(unit) {
        if (unit->place == 0 && !add_record(file, unit, lane, &size))
            return strerror(errno);
    }
    header->size = size;
    FOR_EACH_UNIT(unit) {
        move_counts(unit, (unsigned long*)(profile + unit->place));
    }
    return NULL;
}

void gradus_open_profile(void) {
    static bool has_tried;
    // A set-user-ID program must not write where its caller says.
    if (has_tried || getauxval(AT_SECURE) != 0)
        return;
    has_tried = true;
    const int error = errno;
    const char* path = secure_getenv("GRADUS_PROFILE_FILE");
    if (path == NULL || path[0] == '\0')
        path = GRADUS_DEFAULT_PROFILE;
    const long file = syscall(SYS_open, path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666);
    const char* problem = count_into(file);
    if (problem != NULL)
        dprintf(STDERR_FILENO, "gradus: warning: this run is not counted in '%s': %s\n", path, problem);
    lock(file, F_OFD_SETLK, F_UNLCK, 0);
    syscall(SYS_close, file);
    errno = error;
}
