// `malloc` and its relatives, for code that Gradus did not build.
//
// What a shared library allocates is ambient, since it may be the library's own storage. Calls from the
// program's own objects come to the `__wrap_` functions, which give the block to the running owner.
#include "runtime/heap.h"
#include "runtime/regions.h"

#include <errno.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

// A program may bring an allocator of its own.
#pragma weak malloc
#pragma weak calloc
#pragma weak realloc
#pragma weak free
#pragma weak memalign
#pragma weak aligned_alloc
#pragma weak posix_memalign

void* malloc(size_t size) {
    return gradus_new_block(size, 1, false, GRADUS_AMBIENT);
}

void* calloc(size_t count, size_t size) {
    return gradus_new_block(gradus_total_size(count, size), 1, true, GRADUS_AMBIENT);
}

void* realloc(void* block, size_t size) {
    return gradus_move_block(block, size, GRADUS_AMBIENT);
}

void free(void* block) {
    gradus_release(block);
}

void* memalign(size_t alignment, size_t size) {
    size_t power = 1;
    while (power < alignment && power < GRADUS_ADDRESS_LIMIT)
        power *= 2;
    return gradus_new_block(size, power, false, GRADUS_AMBIENT);
}

void* aligned_alloc(size_t alignment, size_t size) {
    return memalign(alignment, size);
}

int posix_memalign(void** result, size_t alignment, size_t size) {
    if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0)
        return EINVAL;
    void* block = memalign(alignment, size);
    if (block == NULL)
        return ENOMEM;
    *result = block;
    return 0;
}

void* valloc(size_t size) {
    return memalign(PAGE, size);
}

void* pvalloc(size_t size) {
    return memalign(PAGE, greater(size, round_up(size, PAGE)));
}

size_t malloc_usable_size(void* block) {
    const struct block* header = gradus_block_around((gradus_address)block);
    return header != NULL ? header->size : 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker gives these names.

/// Defines the wrapper of a function that hands `block` to its caller. `block` may use `result`.
#define HANDS_OVER(block, type, name, parameters, arguments)                                                 \
    type __real_##name parameters;                                                                           \
    type __wrap_##name parameters {                                                                          \
        type result = __real_##name arguments;                                                               \
        gradus_adopt_block(block);                                                                           \
        return result;                                                                                       \
    }

// clang-format off
HANDS_OVER(result, void*, malloc, (size_t size), (size))
HANDS_OVER(result, void*, calloc, (size_t count, size_t size), (count, size))
HANDS_OVER(result, void*, realloc, (void* block, size_t size), (block, size))
HANDS_OVER(result, void*, reallocarray, (void* block, size_t count, size_t size), (block, count, size))
HANDS_OVER(result, void*, memalign, (size_t alignment, size_t size), (alignment, size))
HANDS_OVER(result, void*, aligned_alloc, (size_t alignment, size_t size), (alignment, size))
HANDS_OVER(result == 0 ? *block : NULL, int, posix_memalign, (void** block, size_t alignment, size_t size),
           (block, alignment, size))
HANDS_OVER(result, char*, strdup, (const char* text), (text))
HANDS_OVER(result, char*, strndup, (const char* text, size_t most), (text, most))
HANDS_OVER(result, wchar_t*, wcsdup, (const wchar_t* text), (text))
HANDS_OVER(buffer == NULL ? result : NULL, char*, realpath, (const char* path, char* buffer), (path, buffer))
HANDS_OVER(buffer == NULL ? result : NULL, char*, getcwd, (char* buffer, size_t size), (buffer, size))
HANDS_OVER(*line, ssize_t, getline, (char** line, size_t* size, FILE* file), (line, size, file))
HANDS_OVER(*line, ssize_t, getdelim, (char** line, size_t* size, int end, FILE* file), (line, size, end, file))
HANDS_OVER(result >= 0 ? *text : NULL, int, vasprintf, (char** text, const char* format, va_list arguments),
           (text, format, arguments))
// clang-format on

int __wrap_asprintf(char** text, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = __wrap_vasprintf(text, format, arguments);
    va_end(arguments);
    return length;
}

// NOLINTEND(bugprone-reserved-identifier)
