// Takes the place of `main` in a program under test. For each request it forks, builds the input and makes
// the call. harness.cpp declares what the program calls here.
#include "driver/test/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_STACK = 4 << 20,
    MOST_FILE = 64 << 20,
    MOST_FAULTS = 100000, // Of pages, which bounds its memory.
    TICK_MILLISECONDS = 10,
    IDLE_FACTOR = 10 // A run that sleeps may do so for this many times its processor time.
};

void gradus_test_forbid_forks(void) __attribute__((weak)); // In guard.c, if that is linked.

static int gradus; // The socket.
static void** symbols;
static char** blocks;
static struct gradus_test_request request;
static char* stack_top;
static __thread bool is_watched;
static uint8_t* visits;                   // In this run.
static uint8_t* visits_seen;              // Shared. A bit for each of 1, 2, 4, 8 and 16 visits in one run.
static struct gradus_test_answer* answer; // Shared.

static void* reserve(size_t size, int sharing) {
    void* memory = mmap(NULL, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        _exit(1);
    return memory;
}

static bool receive(void* data, size_t size) {
    return size == 0 || recv(gradus, data, size, MSG_WAITALL) == (ssize_t)size;
}

// Before the program's own constructors, which are as little trusted as the rest of it.
__attribute__((constructor(101))) static void start(int count, char** arguments) {
    putenv(GRADUS_TEST_DIRTY_HEAP);
    setpgid(0, 0); // Gradus ends the whole group.
    gradus = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 100);
    close(STDIN_FILENO);
    const struct rlimit file_size = {MOST_FILE, MOST_FILE};
    setrlimit(RLIMIT_FSIZE, &file_size);
    if (count < 2 || chdir(arguments[1]) != 0 || open("/dev/null", O_RDONLY) != STDIN_FILENO)
        _exit(1);
    symbols = (void**)reserve(GRADUS_TEST_MOST_SYMBOLS * sizeof *symbols, MAP_PRIVATE);
}

void gradus_test_offer(int symbol, void* address) {
    symbols[symbol] = address;
}

void* gradus_test_argument(int number) {
    return blocks[number];
}

void gradus_test_step(int place) {
    if (!is_watched)
        return;
    if (++answer->steps > request.steps || stack_top - (char*)__builtin_frame_address(0) > MOST_STACK) {
        answer->is_out_of_steps = true;
        _exit(0);
    }
    if (visits[place] >= 16)
        return;
    const uint8_t count = ++visits[place];
    if ((count & (count - 1)) == 0 && (visits_seen[place] & count) == 0) {
        visits_seen[place] |= count;
        answer->is_novel = true;
    }
}

void gradus_test_allocate(void) {
    if (is_watched)
        ++answer->allocations;
}

void gradus_test_need(void* function, const char* name) {
    if (function != NULL)
        return;
    if (answer != NULL)
        snprintf(answer->missing, sizeof answer->missing, "%s", name);
    _exit(0);
}

static void store_bits(struct gradus_test_store store) {
    if (store.target != GRADUS_TEST_NONE)
        store.value[0] += (uint64_t)blocks[store.target];
    char* bytes = blocks[store.block];
    for (uint64_t bit = 0; bit < store.width; ++bit) {
        const uint64_t at = store.position + bit;
        const int value = (int)(store.value[bit / 64] >> bit % 64 & 1);
        bytes[at / 8] = (char)((bytes[at / 8] & ~(1 << at % 8)) | value << at % 8);
    }
}

static void make_call(char* message) {
    static char seed[48];
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(gradus);
    if (gradus_test_forbid_forks != NULL)
        gradus_test_forbid_forks();
    snprintf(seed, sizeof seed, "GRADUS_SEED=%lu", request.seed);
    putenv(seed);
    const struct gradus_test_block* wanted = (struct gradus_test_block*)message;
    const struct gradus_test_store* stores = (struct gradus_test_store*)(wanted + request.block_count);
    blocks = (char**)(stores + request.store_count);
    for (uint32_t i = 0; i < request.block_count; ++i)
        blocks[i] = wanted[i].symbol == GRADUS_TEST_NONE     ? calloc(1, wanted[i].size)
                    : wanted[i].symbol == GRADUS_TEST_STREAM ? (void*)stdout
                                                             : symbols[wanted[i].symbol];
    for (uint32_t i = 0; i < request.store_count; ++i)
        store_bits(stores[i]);
    stack_top = __builtin_frame_address(0);
    is_watched = true;
    ((void (*)(void))symbols[request.caller])();
    answer->has_returned = true;
    _exit(0);
}

// Neither a timer nor a limit in the run itself would leave it as it is: it may have timers of its own, and
// the run time reserves more memory than any limit allows.
static bool has_overrun(pid_t child, unsigned* idle_ticks) {
    char text[512] = {0};
    snprintf(text, sizeof text, "/proc/%d/stat", child);
    const int file = open(text, O_RDONLY);
    const bool is_read = read(file, text, sizeof text - 1) > 0;
    close(file);
    char state = 0;
    unsigned long faults = 0, user = 0, system = 0;
    const char* fields = is_read ? strrchr(text, ')') : NULL;
    if (fields != NULL)
        sscanf(fields, ") %c %*d %*d %*d %*d %*d %*u %lu %*u %*u %*u %lu %lu", &state, &faults, &user,
               &system);
    *idle_ticks += state != 'R';
    return faults > MOST_FAULTS ||
           (user + system) * 1000 / (unsigned long)sysconf(_SC_CLK_TCK) > request.milliseconds ||
           (uint64_t)*idle_ticks * TICK_MILLISECONDS > (uint64_t)IDLE_FACTOR * request.milliseconds;
}

static void await_call(pid_t child, const sigset_t* ended) {
    const struct timespec tick = {.tv_nsec = TICK_MILLISECONDS * 1000000L};
    int status = 0;
    unsigned idle_ticks = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (sigtimedwait(ended, NULL, &tick) < 0 && has_overrun(child, &idle_ticks)) {
            answer->is_out_of_time = true;
            tgkill(child, child, SIGKILL); // The guard refuses `kill`.
        }
    }
    answer->status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    answer->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    const off_t size = lseek(STDERR_FILENO, 0, SEEK_CUR);
    const off_t kept = sizeof answer->errors - 1;
    if (size > 0 && (pread(STDERR_FILENO, answer->errors, kept, size > kept ? size - kept : 0) < 0 ||
                     ftruncate(STDERR_FILENO, 0) != 0 || lseek(STDERR_FILENO, 0, SEEK_SET) != 0))
        _exit(1);
}

int __wrap_main(void) { // NOLINT(bugprone-reserved-identifier): the linker's name.
    char* message = reserve(2 * (size_t)GRADUS_TEST_MOST_BYTES, MAP_PRIVATE);
    visits = reserve(GRADUS_TEST_MOST_PLACES, MAP_PRIVATE);
    visits_seen = reserve(GRADUS_TEST_MOST_PLACES, MAP_SHARED);
    answer = reserve(sizeof *answer, MAP_SHARED);
    dup2(memfd_create("errors", 0), STDERR_FILENO);
    sigset_t ended;
    sigemptyset(&ended);
    sigaddset(&ended, SIGCHLD);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &ended, NULL);
    while (receive(&request, sizeof request)) {
        if (request.caller == GRADUS_TEST_COVERAGE) {
            send(gradus, visits_seen + request.block_count, request.store_count, MSG_NOSIGNAL);
            continue;
        }
        if (!receive(message, request.block_count * sizeof(struct gradus_test_block) +
                                  request.store_count * sizeof(struct gradus_test_store)))
            break;
        memset(answer, 0, sizeof *answer);
        const pid_t child = fork();
        if (child < 0)
            break;
        if (child == 0) {
            sigprocmask(SIG_UNBLOCK, &ended, NULL);
            make_call(message);
        }
        await_call(child, &ended);
        send(gradus, answer, sizeof *answer, MSG_NOSIGNAL);
    }
    _exit(0);
}
