/* Reports of failed checks. Evidence is gathered while a failure unwinds, and printed by `gradus_fail`. */
#pragma once

#define GRADUS_INLINE                                                                                        \
    static __inline__ __attribute__((__always_inline__, __unused__, __nodebug__, __nothrow__))
#define GRADUS_HIDDEN __attribute__((__visibility__("hidden")))
#define GRADUS_FATAL __attribute__((__noreturn__, __cold__, __nothrow__))
/* It changes no owner. The plug-in goes by this. */
#define GRADUS_ONLY_LOOKS __attribute__((__leaf__, __nothrow__))

/* Declares data for the compiler's plug-in. This section never reaches the object file. */
#define GRADUS_FOR_PLUGIN                                                                                    \
    __attribute__((__used__, __nodebug__, __no_sanitize__("address"),                                        \
                   __section__("llvm.metadata"))) static const char

typedef unsigned long gradus_size;
typedef unsigned long gradus_address;
__extension__ typedef __int128 gradus_wide;
__extension__ typedef unsigned __int128 gradus_unsigned_wide;

/* A site is lines of text: the place, the kind, the source, and then any notes. It needs no gap after it. */
#define GRADUS_SITE(text)                                                                                    \
    ({                                                                                                       \
        static const char gradus_site[]                                                                      \
            __attribute__((__no_sanitize__("address"), __aligned__(1), __nodebug__)) = text;                 \
        gradus_site;                                                                                         \
    })

/* Every failed check comes here, so that a debugger has one place to stop at. */
GRADUS_FATAL __attribute__((__noinline__)) void gradus_fail(const char* site);
GRADUS_FATAL void gradus_fail_operands(const char* site, gradus_wide left, gradus_wide right);
GRADUS_FATAL void gradus_fail_index(const char* site, gradus_wide index, gradus_wide limit);
/* Stops for want of a resource, which says nothing of the program's obligations. */
GRADUS_FATAL void gradus_give_up(const char* why);

/* Says why the evaluation at hand fails, and gives 0. */
GRADUS_ONLY_LOOKS __attribute__((__cold__, __format__(__printf__, 1, 2))) int
gradus_because(const char* format, ...);
/* Settles the reason. The values shown next are those of the site's own conjunct. */
__attribute__((__cold__)) void gradus_blame_site(void);
/* The same for a conjunct of a predicate or a function. Only the innermost is kept: the others get 0. */
__attribute__((__cold__)) int gradus_blame_definition(const char* note);
/* Drops the evidence of a failure that does not count. */
void gradus_forgive(void);
/* Drops only a reason that is not settled, since a report may be under way. */
void gradus_drop_reason(void);

__attribute__((__cold__)) void gradus_show_text(const char* name, const char* value);
__attribute__((__cold__)) void gradus_show_wide(const char* name, gradus_wide value);
__attribute__((__cold__)) void gradus_show_pointer(const char* name, gradus_address value);
__attribute__((__cold__)) void gradus_show_float(const char* name, long double value);
