// Memory that the run time did not hand out: the C library's, the kernel's, and the program's constants.
#include "runtime/marks.h"
#include "runtime/regions.h"
#include "runtime/shadow.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/// How much is marked at a time.
#define WINDOW (1UL << 18)

struct mapping {
    gradus_address start, end;
    bool is_readable, is_writable;
};

/// A line begins `START-END rw`.
static struct mapping parse_mapping(char* line) {
    struct mapping mapping;
    mapping.start = strtoul(line, &line, 16);
    mapping.end = strtoul(line + 1, &line, 16);
    mapping.is_readable = line[1] == 'r';
    mapping.is_writable = line[2] == 'w';
    return mapping;
}

/// For a process that has no descriptor left, or no /proc. Nothing tells which pages are read-only.
static struct mapping page_if_mapped(gradus_address address) {
    const gradus_address page = address & -PAGE;
    return (struct mapping){page, page + PAGE, msync((void*)page, PAGE, MS_ASYNC) == 0, true};
}

/// The first mapping that ends after `address`. It avoids stdio, since a signal handler may get here.
static struct mapping mapping_after(gradus_address address) {
    const int file = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return page_if_mapped(address);
    struct mapping mapping = {0};
    char block[1024];
    char line[48] = {0};
    size_t length = 0;
    for (ssize_t count; mapping.end <= address && (count = read(file, block, sizeof block)) > 0;) {
        for (ssize_t i = 0; i < count && mapping.end <= address; ++i) {
            if (block[i] == '\n') {
                mapping = parse_mapping(line);
                length = 0;
            } else if (length + 1 < sizeof line) {
                line[length++] = block[i];
            }
        }
    }
    close(file);
    return mapping;
}

bool gradus_is_foreign(gradus_address address) {
    return address >= LOWEST_ADDRESS && address - (GRADUS_SHADOW - PAGE) >= PAGE + SHADOW_SIZE + PAGE &&
           (address < START_OF_MARKS || address >= END_OF_TRAIL) && !gradus_is_in_heap(address) &&
           !gradus_is_in_stacks(address);
}

bool gradus_meet_foreign(gradus_address address, gradus_owner owner) {
    // A constant may have been unmapped where no hook sees it, as by `dlclose`.
    if ((owner != GRADUS_UNSEEN && owner != GRADUS_CONSTANT) || !gradus_is_foreign(address))
        return false;
    const int saved_errno = errno;
    const struct mapping mapping = mapping_after(address);
    errno = saved_errno;
    const gradus_owner found = mapping.is_writable ? GRADUS_AMBIENT : GRADUS_CONSTANT;
    if (address < mapping.start || address >= mapping.end || !mapping.is_readable || found == owner)
        return false;
    const gradus_address window = address & -WINDOW;
    const gradus_address end = lesser(window + WINDOW, mapping.end);
    for (gradus_address page = greater(window, mapping.start); page < end; page += PAGE)
        if (gradus_is_foreign(page))
            gradus_replace_owners(page, page + PAGE, owner, owner, found);
    return true;
}
