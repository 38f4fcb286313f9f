/* The system primitives for POSIX. */
#define _GNU_SOURCE /* NOLINT: the system's own name, for sched_getaffinity() and the kinds of entries */

#include "tool/common/system.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static pthread_mutex_t program_lock = PTHREAD_MUTEX_INITIALIZER;

void lock_program(void) { pthread_mutex_lock(&program_lock); }
void unlock_program(void) { pthread_mutex_unlock(&program_lock); }

static atomic_int writes_in_progress, pending_signal;

static void end_by_signal(int number) {
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void allow_interrupts(void) {
    if (--writes_in_progress == 0 && pending_signal) end_by_signal(pending_signal);
}

/* No write starts once a signal is pending, so the last one to finish ends the program. */
void defer_interrupts(void) {
    writes_in_progress++;
    if (!pending_signal) return;
    allow_interrupts();
    for (;;) pause();
}

static void note_interrupt(int number) {
    pending_signal = number;
    if (!writes_in_progress) end_by_signal(number);
}

void start_program(int *count, char ***arguments) { /* NOLINT(readability-non-const-parameter) */
    (void)count;
    (void)arguments;
    static const int INTERRUPTS[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof INTERRUPTS / sizeof *INTERRUPTS; i++)
        if (signal(INTERRUPTS[i], note_interrupt) == SIG_IGN) (void)signal(INTERRUPTS[i], SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN); /* so that a write past the limit fails like any other */
#ifdef __GLIBC__
    /* One system call then gives all the memory that a usual shader needs, in the place of about seven. */
    (void)mallopt(M_TOP_PAD, 1 << 20);
    (void)mallopt(M_MMAP_THRESHOLD, 4 << 20);
    (void)mallopt(M_TRIM_THRESHOLD, 8 << 20);
#endif
}

FILE *open_file(const char *path, const char *mode) { return fopen(path, mode); }

FILE *open_to_append(const char *path) { return fopen(path, "ab"); }

FILE *create_in_place_of(const char *path, const char *old_path) {
    FILE *file = fopen(path, "wbx");
    struct stat old;
    if (file && old_path && stat(old_path, &old) == 0) (void)fchmod(fileno(file), old.st_mode & 0777);
    return file;
}

bool replace_file(const char *from, const char *to) { return rename(from, to) == 0; }
void delete_file(const char *path) { (void)unlink(path); }
bool make_folder(const char *path) { return mkdir(path, 0777) == 0; }
unsigned long process_number(void) { return (unsigned long)getpid(); }

/* Whoever opened it is to see what is written, even where it is a plain file. */
static bool names_descriptor(const char *path) {
    return !strncmp(path, "/dev/std", strlen("/dev/std")) || !strncmp(path, "/dev/fd/", strlen("/dev/fd/")) ||
           !strncmp(path, "/proc/", strlen("/proc/"));
}

Target classify_target(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0) return TARGET_NEW;
    bool is_link = S_ISLNK(status.st_mode);
    if (is_link && (names_descriptor(path) || stat(path, &status) != 0)) return TARGET_DIRECT;
    if (!S_ISREG(status.st_mode)) return TARGET_DIRECT;
    if (access(path, W_OK) != 0) return TARGET_REFUSED;
    return is_link ? TARGET_LINK : TARGET_FILE;
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_path_separator(char letter) { return letter == '/'; }
bool is_absolute_path(const char *path) { return path[0] == '/'; }
int compare_paths(const char *a, const char *b) { return strcmp(a, b); }
char *real_path(const char *path) { return realpath(path, NULL); }

char *read_link(const char *path) {
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length < 0 ? NULL : strndup(target, (size_t)length);
}

bool identify_file(const char *path, FileIdentity *identity, bool *has_hard_links) {
    struct stat status;
    if (stat(path, &status) != 0 || !status.st_ino) return false;
    *identity = (FileIdentity){(uint64_t)status.st_dev, {status.st_ino}};
    *has_hard_links = S_ISREG(status.st_mode) && status.st_nlink > 1;
    return true;
}

static void visit_entry(DIR *folder, const struct dirent *entry, FolderVisitor *visit, void *user) {
    const char *name = entry->d_name;
    struct stat status;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) return;
    if (entry->d_type == DT_REG || entry->d_type == DT_DIR)
        visit(user, name, entry->d_type == DT_DIR);
    else if (fstatat(dirfd(folder), name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISDIR(status.st_mode))
        visit(user, name, true);
    else if (fstatat(dirfd(folder), name, &status, 0) != 0 || S_ISREG(status.st_mode))
        visit(user, name, false); /* a broken link is reported when it is read */
}

bool list_folder(const char *path, FolderVisitor *visit, void *user) {
    DIR *folder = opendir(path);
    if (!folder) return false;
    for (;;) {
        errno = 0; /* which alone tells a failure from the end */
        const struct dirent *entry = readdir(folder);
        if (!entry) break;
        visit_entry(folder, entry, visit, user);
    }
    int cause = errno;
    if (closedir(folder) != 0) return false;
    errno = cause;
    return !cause;
}

static void *run_task(void *task) {
    ((Task *)task)->work(((Task *)task)->user);
    return NULL;
}

void run_on_threads(uint32_t count, void (*work)(void *user), void *user) {
    Task task = {work, user};
    pthread_t threads[MAX_THREADS];
    uint32_t started = 0;
    while (started + 1 < count && started < MAX_THREADS &&
           !pthread_create(&threads[started], NULL, run_task, &task))
        started++;
    work(user);
    while (started) pthread_join(threads[--started], NULL);
}

uint32_t core_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (uint32_t)CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool messages_go_to_terminal(void) { return isatty(STDERR_FILENO); }

char *read_environment(const char *name) {
    const char *value = getenv(name);
    return value && *value ? strdup(value) : NULL;
}

void *load_library(const char *path) { return dlopen(path, RTLD_LAZY | RTLD_LOCAL); }

AnyFunction *find_function(void *library, const char *name) {
    union {
        void *object;
        AnyFunction *function;
    } symbol = {dlsym(library, name)};
    return symbol.function;
}

extern char **environ; /* NOLINT(readability-redundant-declaration): not every system declares it */

bool run_with_streams(const char *const *arguments, FILE *const *streams, bool *succeeded) {
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions), status = 0;
    pid_t child = 0;
    if (!cause) {
        for (int i = 0; i < STREAM_COUNT && !cause; i++)
            cause = posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
        if (!cause)
            cause = posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    errno = cause;
    if (cause || waitpid(child, &status, 0) != child) return false;
    *succeeded = status == 0;
    return true;
}
