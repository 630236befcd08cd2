// The dynamic symbols of the loaded executable and libraries.
#pragma once

#include <link.h>
#include <stdbool.h>

#pragma GCC visibility push(hidden)

/// The address at which the object defines the current version of `name`, or null.
void* gradus_find_symbol(const struct dl_phdr_info* object, const char* name);

struct redirection {
    const char* name;
    void *from, *to;
};

/// Changes the object's definitions of the names, for later look-ups, and its references that are bound.
/// Fails if the system does not let them be written.
bool gradus_redirect_symbols(const struct dl_phdr_info* object, const struct redirection* redirections,
                             size_t count);

#pragma GCC visibility pop
