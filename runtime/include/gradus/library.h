/* The interceptors that frontend/library/headers/ names. Each fails at `site` if a call of the C library with
 * these arguments would touch what it may not. Those named `gradus_check_...` only test; the others make the
 * call as well. A stream, a `va_list` and a struct are passed as `void*`, and a wide character as `int`. */
#pragma once

#include <gradus/report.h>

/* An interceptor that makes the call would bypass a definition of the program's own. So a checked one leaves
 * a mark, which calls in the same executable or library look for. */
#define GRADUS_REPLACED(name)                                                                                \
    const char gradus_replaces_##name __attribute__((__weak__, __visibility__("hidden"), __nodebug__))
#define GRADUS_REPLACES(name) GRADUS_REPLACED(name) = 0
#define GRADUS_UNLESS_REPLACED(name, interception, call)                                                     \
    (({                                                                                                      \
        extern GRADUS_REPLACED(name);                                                                        \
        &gradus_replaces_##name;                                                                             \
    })                                                                                                       \
         ? (call)                                                                                            \
         : (interception))

GRADUS_ONLY_LOOKS void gradus_check_memchr(const char* site, const void* s, int c, gradus_size n);
void gradus_check_rawmemchr(const char* site, const void* s, int c);
GRADUS_ONLY_LOOKS void gradus_check_memccpy(const char* site, void* d, const void* s, int c, gradus_size n);
GRADUS_ONLY_LOOKS void gradus_check_strcmp(const char* site, const char* a, const char* b);
GRADUS_ONLY_LOOKS void gradus_check_strcasecmp(const char* site, const char* a, const char* b);
GRADUS_ONLY_LOOKS void gradus_check_strncmp(const char* site, const char* a, const char* b, gradus_size n);
GRADUS_ONLY_LOOKS void gradus_check_strncasecmp(const char* site, const char* a, const char* b,
                                                gradus_size n);
GRADUS_ONLY_LOOKS void gradus_check_strchr(const char* site, const char* s, int c);
GRADUS_ONLY_LOOKS void gradus_check_strstr(const char* site, const char* s, const char* part);
GRADUS_ONLY_LOOKS void gradus_check_strcasestr(const char* site, const char* s, const char* part);
GRADUS_ONLY_LOOKS void gradus_check_strspn(const char* site, const char* s, const char* set);
GRADUS_ONLY_LOOKS void gradus_check_strcspn(const char* site, const char* s, const char* set);
void gradus_check_strxfrm(const char* site, char* d, const char* s, gradus_size n);
char* gradus_strtok(const char* site, char* s, const char* set);
void gradus_check_strtok_r(const char* site, char* s, const char* set, char** rest);
void gradus_check_strsep(const char* site, char** rest, const char* set);
void gradus_check_number(const char* site, const char* s);
void gradus_check_number_and_end(const char* site, const char* s, char** end);

void gradus_check_printf(const char* site, const char* format, ...);
void gradus_check_vprintf(const char* site, const char* format, void* arguments);
void gradus_check_asprintf(const char* site, char** text, const char* format, ...);
void gradus_check_vasprintf(const char* site, char** text, const char* format, void* arguments);
int gradus_sprintf(const char* site, char* d, const char* format, ...);
int gradus_vsprintf(const char* site, char* d, const char* format, void* arguments);
int gradus_snprintf(const char* site, char* d, gradus_size n, const char* format, ...);
int gradus_vsnprintf(const char* site, char* d, gradus_size n, const char* format, void* arguments);
void gradus_check_strftime(const char* site, char* d, gradus_size n, const char* pattern, const void* parts);
void gradus_check_writev(const char* site, const void* parts, int n);

int gradus_scanf(const char* site, const char* format, ...);
int gradus_vscanf(const char* site, const char* format, void* arguments);
int gradus_fscanf(const char* site, void* stream, const char* format, ...);
int gradus_vfscanf(const char* site, void* stream, const char* format, void* arguments);
int gradus_sscanf(const char* site, const char* input, const char* format, ...);
int gradus_vsscanf(const char* site, const char* input, const char* format, void* arguments);
char* gradus_gets(const char* site, char* d);
void gradus_check_readv(const char* site, const void* parts, int n);

void gradus_check_mblen(const char* site, const char* s, gradus_size n);
void gradus_check_mbtowc(const char* site, int* d, const char* s, gradus_size n);
void gradus_check_wctomb(const char* site, char* d, int c);
void gradus_check_mbstowcs(const char* site, int* d, const char* s, gradus_size n);
void gradus_check_wcstombs(const char* site, char* d, const int* s, gradus_size n);
void gradus_check_wcslen(const char* site, const int* s);
void gradus_check_wcsnlen(const char* site, const int* s, gradus_size n);
void gradus_check_wcscmp(const char* site, const int* a, const int* b);
void gradus_check_wcscpy(const char* site, int* d, const int* s);
void gradus_check_wcsncpy(const char* site, int* d, const int* s, gradus_size n);
void gradus_check_wcscat(const char* site, int* d, const int* s);
void gradus_check_wcsncat(const char* site, int* d, const int* s, gradus_size n);
