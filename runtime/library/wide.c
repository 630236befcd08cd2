// Interceptors of the functions on wide and multibyte strings.
#include "runtime/library/demand.h"

#include <errno.h>
#include <limits.h>
#include <wchar.h>

static void demand_room(const char* site, wchar_t* d, gradus_size count) {
    gradus_demand(site, d, gradus_total_size(count, sizeof *d), WRITING);
}

static gradus_size demand_whole(const char* site, const wchar_t* s) {
    return gradus_demand_wide_string(site, s, SIZE_MAX);
}

void gradus_check_mblen(const char* site, const char* s, gradus_size n) {
    if (s == NULL)
        return;
    const int saved_errno = errno;
    mbstate_t state = {0};
    const size_t incomplete = -2;
    for (gradus_size count = 1; count <= n; ++count) {
        gradus_demand(site, s, count, READING);
        if (mbrlen(s + count - 1, 1, &state) != incomplete)
            break;
    }
    errno = saved_errno;
}

void gradus_check_mbtowc(const char* site, wchar_t* d, const char* s, gradus_size n) {
    gradus_check_mblen(site, s, n);
    if (d != NULL && s != NULL)
        demand_room(site, d, 1);
}

/// It is 0 for a character that the locale lacks.
static gradus_size encoded_size(wchar_t c, mbstate_t* state) {
    char bytes[MB_LEN_MAX];
    const int saved_errno = errno;
    const size_t size = wcrtomb(bytes, c, state);
    errno = saved_errno;
    return size <= sizeof bytes ? size : 0;
}

void gradus_check_wctomb(const char* site, char* d, wchar_t c) {
    if (d != NULL)
        gradus_demand(site, d, encoded_size(c, &(mbstate_t){0}), WRITING);
}

void gradus_check_mbstowcs(const char* site, wchar_t* d, const char* s, gradus_size n) {
    const int saved_errno = errno;
    mbstate_t state = {0};
    gradus_size count = 0;
    for (gradus_size at = 0; d == NULL || count < n; ++at) {
        gradus_demand(site, s + at, 1, READING);
        const long outcome = (long)mbrlen(s + at, 1, &state);
        count += outcome >= 0 ? 1 : 0;
        if (outcome == 0 || outcome == -1)
            break;
    }
    errno = saved_errno;
    if (d != NULL)
        demand_room(site, d, count);
}

void gradus_check_wcstombs(const char* site, char* d, const wchar_t* s, gradus_size n) {
    mbstate_t state = {0};
    gradus_size total = 0;
    for (; d == NULL || total < n; ++s) {
        gradus_demand(site, s, sizeof *s, READING);
        const gradus_size size = encoded_size(*s, &state);
        if (size == 0 || (d != NULL && size > n - total))
            break;
        total += size;
        if (*s == 0)
            break;
    }
    if (d != NULL)
        gradus_demand(site, d, total, WRITING);
}

void gradus_check_wcslen(const char* site, const wchar_t* s) {
    demand_whole(site, s);
}

void gradus_check_wcsnlen(const char* site, const wchar_t* s, gradus_size n) {
    gradus_demand_wide_string(site, s, n);
}

void gradus_check_wcscmp(const char* site, const wchar_t* a, const wchar_t* b) {
    demand_whole(site, a);
    demand_whole(site, b);
}

void gradus_check_wcscpy(const char* site, wchar_t* d, const wchar_t* s) {
    demand_room(site, d, demand_whole(site, s) + 1);
}

void gradus_check_wcsncpy(const char* site, wchar_t* d, const wchar_t* s, gradus_size n) {
    gradus_demand_wide_string(site, s, n);
    demand_room(site, d, n);
}

void gradus_check_wcscat(const char* site, wchar_t* d, const wchar_t* s) {
    gradus_check_wcsncat(site, d, s, SIZE_MAX);
}

void gradus_check_wcsncat(const char* site, wchar_t* d, const wchar_t* s, gradus_size n) {
    wchar_t* end = d + demand_whole(site, d);
    demand_room(site, end, gradus_demand_wide_string(site, s, n) + 1);
}
