// Linked into a program that is to be sampled. At its first draw or claim the program becomes a server, and
// each run is a fork that goes on from there. hooks.cpp declares what the program calls here.
#include "prob/compiled/protocol.h"
#include "runtime/include/gradus/random.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static enum { BEFORE_FIRST_DRAW, IN_RUN, IN_SOURCE } phase;
static int gradus; // The socket.
static char** command_line;
static int descriptors_at_start;
static struct gradus_request request;
static struct gradus_run* run;

static struct {
    bool has_source_process;
    struct gradus_run runs[GRADUS_MOST_RUNS];
}* shared;

// The functions that are marked as sources run in one process, which outlives the runs. Otherwise each run
// would start their generators afresh, and get the same values.
enum { RUN_END, SOURCE_END };
static int source_socket[2];

// The registers that arguments and results are passed in.
struct source_result {
    long integer;
    double real;
};
typedef struct source_result source_function(long, long, long, long, long, long, double, double, double,
                                             double, double, double, double, double);
struct source_call {
    source_function* function;
    long i[6];
    double d[8];
};
static source_function* next_source;

static bool receive(int socket, void* data, size_t size) {
    return recv(socket, data, size, MSG_WAITALL) == (ssize_t)size;
}

static bool transmit(int socket, const void* data, size_t size) {
    return send(socket, data, size, MSG_NOSIGNAL) == (ssize_t)size;
}

static int count_entries(const char* path) {
    DIR* folder = opendir(path);
    int count = 0;
    for (; folder != NULL && readdir(folder) != NULL; ++count) {
    }
    if (folder != NULL)
        closedir(folder);
    return count;
}

static pid_t fork_or_die(void) {
    const pid_t child = fork();
    if (child < 0)
        _exit(1);
    return child;
}

static void seed_draws(gr_bits seed) {
    gr_stream = (struct gr_stream){.seed = seed, .is_seeded = true};
}

static void await_run(pid_t child, int errors) {
    int status = 0;
    struct rusage usage = {0};
    TEMP_FAILURE_RETRY(wait4(child, &status, 0, &usage));
    run->status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    run->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    run->seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                   (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    const off_t size = lseek(errors, 0, SEEK_CUR);
    const off_t kept = sizeof run->errors - 1;
    if (size > 0 && ((status != 0 && pread(errors, run->errors, kept, size > kept ? size - kept : 0) < 0) ||
                     ftruncate(errors, 0) != 0 || lseek(errors, 0, SEEK_SET) != 0))
        _exit(1);
}

// True in a run, which is to go on with the program.
static bool make_runs(uint32_t share) {
    const int errors = memfd_create("errors", 0);
    dup2(errors, STDERR_FILENO);
    for (uint32_t i = share; i < request.count; i += request.jobs) {
        run = &shared->runs[i];
        *run = (struct gradus_run){0};
        const pid_t child = fork_or_die();
        if (child == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            seed_draws(gr_key(request.seed, request.first + i + 1));
            return true;
        }
        await_run(child, errors);
        // So that a run notices if that process ends.
        if (shared->has_source_process && source_socket[SOURCE_END] >= 0) {
            close(source_socket[SOURCE_END]);
            source_socket[SOURCE_END] = -1;
        }
    }
    close(errors);
    return false;
}

// Returns only in a run.
static void serve(void) {
    phase = IN_RUN;
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED || socketpair(AF_UNIX, SOCK_STREAM, 0, source_socket) != 0)
        _exit(1);
    while (receive(gradus, &request, sizeof request)) {
        for (uint32_t share = 1; share < request.jobs; ++share) {
            if (fork_or_die() != 0)
                continue;
            if (make_runs(share))
                return;
            _exit(0);
        }
        if (make_runs(0))
            return;
        int status = 0;
        for (uint32_t share = 1; share < request.jobs; ++share)
            if (TEMP_FAILURE_RETRY(wait(&status)) < 0 || status != 0)
                _exit(1);
        transmit(gradus, shared->runs, request.count * sizeof *run);
    }
    _exit(0);
}

// Forks would lose threads, and share the positions in files and the draws that no hook has seen.
static bool can_fork_here(void) {
    const int alone = 3; // With `.` and `..`.
    struct sigaction on_child;
    sigaction(SIGCHLD, NULL, &on_child);
    return count_entries("/proc/self/task") == alone &&
           count_entries("/proc/self/fd") == descriptors_at_start && !gr_stream.is_seeded &&
           on_child.sa_handler == SIG_DFL;
}

static void begin_runs(void) {
    if (phase != BEFORE_FIRST_DRAW)
        return;
    if (can_fork_here()) {
        serve();
        return;
    }
    setenv(GRADUS_FROM_START, "1", 1);
    dup2(gradus, STDIN_FILENO);
    execv("/proc/self/exe", command_line);
    _exit(1);
}

__attribute__((constructor(101))) static void start(int count, char** arguments) {
    (void)count;
    command_line = arguments;
    setpgid(0, 0); // Gradus ends the whole group.
    gradus = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 100);
    close(STDIN_FILENO);
    if (open("/dev/null", O_RDWR) != STDIN_FILENO || dup2(STDIN_FILENO, STDOUT_FILENO) < 0)
        _exit(1);
    descriptors_at_start = count_entries("/proc/self/fd");
    if (getenv(GRADUS_FROM_START) != NULL)
        serve();
}

void gradus_sample_choice(void) {
    begin_runs();
    if (phase == IN_RUN)
        run->has_chosen = true;
    _exit(0);
}

void gradus_sample_before_draw(uint32_t site) {
    begin_runs();
    if (phase == IN_RUN) {
        run->last_site = site;
        run->is_drawing = true;
    }
}

void gradus_sample_after_draw(uint32_t site, double value) {
    if (phase != IN_RUN)
        return;
    run->is_drawing = false;
    const uint64_t number = __atomic_fetch_add(&run->draw_count, 1, __ATOMIC_RELAXED);
    if (number < GRADUS_KEPT_DRAWS) {
        run->draws[number].site = site;
        run->draws[number].value = value;
    }
}

int gradus_sample_reach(uint32_t claim) {
    begin_runs();
    return phase == IN_RUN && claim == request.claim &&
           !__atomic_exchange_n(&run->has_reached, 1, __ATOMIC_SEQ_CST);
}

void gradus_sample_measure(uint32_t number, double value) {
    run->measures[number] = value;
}

void gradus_sample_observe(int holds, uint32_t count, ...) {
    va_list variables;
    va_start(variables, count);
    for (; run->variable_count < count && run->variable_count < GRADUS_KEPT_VARIABLES; ++run->variable_count)
        run->variables[run->variable_count] = va_arg(variables, double);
    va_end(variables);
    run->holds = holds != 0;
    _exit(0);
}

static void serve_sources(void) {
    phase = IN_SOURCE;
    close(source_socket[RUN_END]);
    seed_draws(gr_following(gr_stream.seed));
    struct source_call c;
    while (receive(source_socket[SOURCE_END], &c, sizeof c)) {
        const struct source_result result =
            c.function(c.i[0], c.i[1], c.i[2], c.i[3], c.i[4], c.i[5], c.d[0], c.d[1], c.d[2], c.d[3], c.d[4],
                       c.d[5], c.d[6], c.d[7]);
        transmit(source_socket[SOURCE_END], &result, sizeof result);
    }
    _exit(0);
}

static struct source_result call_source(long i0, long i1, long i2, long i3, long i4, long i5, double d0,
                                        double d1, double d2, double d3, double d4, double d5, double d6,
                                        double d7) {
    if (!shared->has_source_process) {
        shared->has_source_process = true;
        if (fork_or_die() == 0)
            serve_sources();
        close(source_socket[SOURCE_END]);
    }
    const struct source_call call = {next_source, {i0, i1, i2, i3, i4, i5}, {d0, d1, d2, d3, d4, d5, d6, d7}};
    struct source_result result;
    if (transmit(source_socket[RUN_END], &call, sizeof call) &&
        receive(source_socket[RUN_END], &result, sizeof result))
        return result;
    run->has_lost_source = true;
    _exit(0);
}

// What to call in the place of a source.
source_function* gradus_sample_source(source_function* function) {
    begin_runs();
    next_source = function;
    return phase == IN_RUN ? call_source : function;
}
