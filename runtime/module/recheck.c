// What a check that the plug-in wrote in assembly calls when its inline test is not enough. It pushes the
// start, the site, and twice the size plus 1 for a write. All registers are kept. The call is followed by a
// jump back.
#include "runtime/access.h"

#include <string.h>

struct pushed {
    const char* return_address;
    gradus_size size_and_use;
    const char* site;
    gradus_address start;
};

static gradus_size size_of(const struct pushed* call) {
    return call->size_and_use / 2;
}

static enum use use_of(const struct pushed* call) {
    return call->size_and_use % 2 ? WRITING : READING;
}

__attribute__((preserve_all, noinline)) static void check_slowly(struct pushed* call) {
    if (passes_test(call->start, size_of(call), use_of(call)))
        return;
    // The call is outside its function, so a debugger is shown where the jump leads.
    int distance = 0;
    memcpy(&distance, call->return_address + 1, sizeof distance);
    call->return_address += 1 + sizeof distance + distance;
    gradus_fail(call->site);
}

__attribute__((preserve_all, used)) static void recheck(struct pushed* call) {
    if (!are_few_and_evident(call->start, size_of(call), use_of(call)))
        check_slowly(call);
}

GRADUS_HIDDEN __attribute__((naked)) void gradus_recheck(void) {
    __asm__(".cfi_def_cfa_offset 32; .cfi_offset %rip, -32\n"
            "push %rbp; mov %rsp, %rbp\n"
            ".cfi_def_cfa %rbp, 40; .cfi_offset %rbp, -40\n"
            "push %rdi; push %r11; and $-16, %rsp\n"
            "lea 8(%rbp), %rdi; call recheck\n"
            "mov -8(%rbp), %rdi; mov -16(%rbp), %r11; leave\n"
            ".cfi_def_cfa %rsp, 32; .cfi_restore %rbp\n"
            "ret $24");
}
