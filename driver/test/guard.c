// Keeps a program under test from changing files, starting or signalling processes, and using the network.
// Any system call that is not known to be harmless raises SIGSYS instead. It is a guard against accidents:
// code that means harm could get round it.
#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define REFUSE BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP)
#define FOR_CALL(name, length) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##name, 0, length)
#define IF_ANY(bits, skipped_if_so, skipped_if_not)                                                          \
    BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, bits, skipped_if_so, skipped_if_not)

#define HARMLESS(name) FOR_CALL(name, 1), ALLOW
#define HARMLESS_WITHOUT(name, argument, bits)                                                               \
    FOR_CALL(name, 4), LOAD(args[argument]), IF_ANY(bits, 1, 0), ALLOW, REFUSE
/// The C library copes with this answer.
#define FAILS(name, error) FOR_CALL(name, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | (error))

// clang-format off
static struct sock_filter rules[] = {
    LOAD(arch), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 1, 0), REFUSE, LOAD(nr),

    // Its own memory, threads, signals and clocks.
    HARMLESS(mmap), HARMLESS(munmap), HARMLESS(mprotect), HARMLESS(mremap), HARMLESS(madvise), HARMLESS(brk),
    HARMLESS(msync), HARMLESS(mincore), HARMLESS(mlock), HARMLESS(munlock), HARMLESS(futex), HARMLESS(rseq),
    HARMLESS(set_robust_list), HARMLESS(membarrier), HARMLESS(sched_yield), HARMLESS(sched_getaffinity),
    HARMLESS(exit), HARMLESS(exit_group), HARMLESS(wait4), HARMLESS(waitid), HARMLESS(prctl), HARMLESS(setpgid),
    HARMLESS(rt_sigaction), HARMLESS(rt_sigprocmask), HARMLESS(rt_sigreturn), HARMLESS(rt_sigpending),
    HARMLESS(rt_sigtimedwait), HARMLESS(rt_sigsuspend), HARMLESS(sigaltstack), HARMLESS(restart_syscall),
    HARMLESS(tgkill), HARMLESS(pause), HARMLESS(alarm), HARMLESS(getitimer), HARMLESS(setitimer),
    HARMLESS(timer_create), HARMLESS(timer_settime), HARMLESS(timer_delete), HARMLESS(nanosleep),
    HARMLESS(clock_nanosleep), HARMLESS(clock_gettime), HARMLESS(clock_getres), HARMLESS(gettimeofday), HARMLESS(time),
    HARMLESS(umask), HARMLESS(chdir), HARMLESS(fchdir), HARMLESS_WITHOUT(prlimit64, 0, ~0U),
    HARMLESS_WITHOUT(clone, 0, CLONE_VFORK), FAILS(clone3, ENOSYS),

    // Questions.
    HARMLESS(getpid), HARMLESS(getppid), HARMLESS(gettid), HARMLESS(getpgrp), HARMLESS(getuid), HARMLESS(geteuid),
    HARMLESS(getgid), HARMLESS(getegid), HARMLESS(getrandom), HARMLESS(getrusage), HARMLESS(getcpu), HARMLESS(times),
    HARMLESS(sysinfo), HARMLESS(uname), HARMLESS(getcwd), HARMLESS(readlink), HARMLESS(readlinkat), HARMLESS(access),
    HARMLESS(faccessat), HARMLESS(faccessat2), HARMLESS(stat), HARMLESS(lstat), HARMLESS(fstat), HARMLESS(newfstatat),
    HARMLESS(statx), HARMLESS(statfs), HARMLESS(fstatfs), HARMLESS(getdents64),

    // Descriptors. None that it can get lets it write to anything with a name.
    HARMLESS(read), HARMLESS(readv), HARMLESS(pread64), HARMLESS(write), HARMLESS(writev), HARMLESS(pwrite64),
    HARMLESS(lseek), HARMLESS(ftruncate), HARMLESS(fsync), HARMLESS(fdatasync), HARMLESS(fcntl), HARMLESS(close),
    HARMLESS(close_range), HARMLESS(dup), HARMLESS(dup2), HARMLESS(dup3), HARMLESS(pipe), HARMLESS(pipe2),
    HARMLESS(eventfd2), HARMLESS(memfd_create), HARMLESS(recvfrom), HARMLESS(sendto), HARMLESS(poll), HARMLESS(ppoll),
    HARMLESS(select), HARMLESS(pselect6), FAILS(ioctl, ENOTTY),
    FOR_CALL(openat, 5), LOAD(args[2]), IF_ANY(O_TMPFILE & ~O_DIRECTORY, 1, 0),
        IF_ANY(O_WRONLY | O_RDWR | O_CREAT | O_TRUNC, 1, 0), ALLOW, REFUSE,

    REFUSE,
};
// clang-format on

static void confine(void) {
    const struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    close_range(STDERR_FILENO + 1, ~0U, 0);
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0)
        _exit(1);
}

// Before any constructor, those of shared libraries too.
__attribute__((section(".preinit_array"), used)) static void (*const first)(void) = confine;

static void refuse(void) {
    raise(SIGSYS);
}

// The filter must let the server fork. Naming this function is also what links the guard.
void gradus_test_forbid_forks(void) {
    pthread_atfork(refuse, NULL, NULL);
}
