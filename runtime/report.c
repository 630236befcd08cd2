#include <gradus/report.h>

#include "runtime/regions.h"

#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { CHECK_FAILED = 70, GAVE_UP = 71 };

struct evidence {
    char reason[320];
    bool is_settled;
    const char* definition; ///< The note on the innermost conjunct of a predicate or a function.
    char values[2][640];    ///< Of the site's conjunct, and of that one.
    bool shows_definition;
};

/// Not thread-local itself: the C library keeps little such room for a run time that is loaded late.
static __thread struct evidence* gathered;

static struct evidence* evidence(void) {
    if (gathered == NULL)
        gathered = (struct evidence*)reserve(0, sizeof *gathered);
    return gathered;
}

int gradus_because(const char* format, ...) {
    if (!evidence()->is_settled) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(evidence()->reason, sizeof evidence()->reason, format, arguments);
        va_end(arguments);
    }
    return 0;
}

void gradus_blame_site(void) {
    evidence()->is_settled = true;
    evidence()->shows_definition = false;
}

int gradus_blame_definition(const char* note) {
    if (evidence()->is_settled)
        return 0;
    evidence()->is_settled = evidence()->shows_definition = true;
    evidence()->definition = note;
    return 1;
}

void gradus_forgive(void) {
    if (gathered != NULL)
        *gathered = (struct evidence){0};
}

void gradus_drop_reason(void) {
    if (gathered != NULL && !gathered->is_settled)
        gathered->reason[0] = '\0';
}

void gradus_show_text(const char* name, const char* value) {
    char* values = evidence()->values[evidence()->shows_definition];
    const size_t used = strlen(values);
    snprintf(values + used, sizeof evidence()->values[0] - used, "%s%s = %s", used > 0 ? ", " : "", name,
             value);
}

void gradus_show_wide(const char* name, gradus_wide value) {
    char text[48];
    char* first = text + sizeof text;
    *--first = '\0';
    gradus_unsigned_wide magnitude = value < 0 ? -(gradus_unsigned_wide)value : (gradus_unsigned_wide)value;
    do
        *--first = (char)('0' + magnitude % 10);
    while ((magnitude /= 10) != 0);
    if (value < 0)
        *--first = '-';
    gradus_show_text(name, first);
}

void gradus_show_pointer(const char* name, gradus_address value) {
    char text[24];
    snprintf(text, sizeof text, "%#lx", value);
    gradus_show_text(name, value == 0 ? "NULL" : text);
}

void gradus_show_float(const char* name, long double value) {
    char text[48];
    snprintf(text, sizeof text, "%.17Lg", value);
    gradus_show_text(name, text);
}

/// Lets one thread through, with the program's output written.
static void begin_last_words(void) {
    static bool is_taken;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    while (__atomic_test_and_set(&is_taken, __ATOMIC_ACQUIRE))
        pause();
    // Unlike fflush(NULL), glibc's fcloseall flushes without waiting for a thread that is blocked on input.
    fcloseall();
}

static void print_line(const char* prefix, const char* text) {
    if (text != NULL && text[0] != '\0')
        dprintf(STDERR_FILENO, "%s%s\n", prefix, text);
}

void gradus_fail(const char* site) {
    begin_last_words();
    const char* kind = strchr(site, '\n') + 1;
    const char* source = strchr(kind, '\n') + 1;
    const char* end = strchrnul(source, '\n');
    dprintf(STDERR_FILENO, "%.*s: check failed: %.*s: %.*s\n", (int)(kind - 1 - site), site,
            (int)(source - 1 - kind), kind, (int)(end - source), source);
    print_line("  with ", evidence()->values[0]);
    print_line("", evidence()->definition);
    print_line("  with ", evidence()->values[1]);
    print_line("  because ", evidence()->reason);
    print_line("", *end == '\0' ? end : end + 1);
    _exit(CHECK_FAILED);
}

void gradus_fail_operands(const char* site, gradus_wide left, gradus_wide right) {
    gradus_show_wide("left operand", left);
    gradus_show_wide("right operand", right);
    gradus_fail(site);
}

void gradus_fail_index(const char* site, gradus_wide index, gradus_wide limit) {
    gradus_show_wide("index", index);
    gradus_show_wide("length", limit);
    gradus_fail(site);
}

void gradus_give_up(const char* why) {
    begin_last_words();
    print_line("gradus: cannot go on: ", why);
    _exit(GAVE_UP);
}
