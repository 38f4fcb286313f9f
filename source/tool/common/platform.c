/* Each system provides the few primitives in its half of this file. What is built on them follows. */
#ifdef _WIN32
#define _CRT_SECURE_NO_WARNINGS
#else
#define _GNU_SOURCE /* NOLINT: the system's own name, for sched_getaffinity() and the kinds of entries */
#endif

#include "tool/common/platform.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The standard streams of another program, by their numbers. */
enum { STREAM_INPUT, STREAM_OUTPUT, STREAM_ERROR, STREAM_COUNT };

typedef struct Task {
    void (*work)(void *user);
    void *user;
} Task;

/* How a path is to be written. */
typedef enum Target { TARGET_NEW, TARGET_FILE, TARGET_LINK, TARGET_DIRECT, TARGET_REFUSED } Target;

#ifdef _WIN32

#include <windows.h>

#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <shellapi.h>
#include <sys/stat.h>

enum { LONGEST_PATH = 4096 };

typedef struct WidePath {
    wchar_t letters[LONGEST_PATH];
} WidePath;

/* A path that is too long becomes the empty one, which names nothing. */
static const wchar_t *widen(const char *path, WidePath *wide) {
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide->letters, LONGEST_PATH)) wide->letters[0] = 0;
    return wide->letters;
}

static char *narrow(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = malloc((size_t)size);
    if (text) WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

static bool fail_with_last_error(void) {
    DWORD error = GetLastError();
    errno = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ? ENOENT
            : error == ERROR_DISK_FULL                                     ? ENOSPC
                                                                           : EACCES;
    return false;
}

static SRWLOCK program_lock = SRWLOCK_INIT, write_lock = SRWLOCK_INIT;

void lock_program(void) { AcquireSRWLockExclusive(&program_lock); }
void unlock_program(void) { ReleaseSRWLockExclusive(&program_lock); }

static void defer_interrupts(void) { AcquireSRWLockShared(&write_lock); }
static void allow_interrupts(void) { ReleaseSRWLockShared(&write_lock); }

/* It runs on a thread of its own, and the process ends when it returns. */
static BOOL WINAPI wait_for_writes(DWORD event) {
    (void)event;
    AcquireSRWLockExclusive(&write_lock);
    return FALSE;
}

void start_program(int *count, char ***arguments) {
    SetConsoleCtrlHandler(wait_for_writes, TRUE);
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    int wide_count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &wide_count);
    char **narrowed = wide ? calloc((size_t)wide_count + 1, sizeof *narrowed) : NULL;
    if (!narrowed) return;
    for (int i = 0; i < wide_count; i++)
        if (!(narrowed[i] = narrow(wide[i]))) return;
    *count = wide_count;
    *arguments = narrowed;
}

static FILE *open_file(const char *path, const char *mode) {
    WidePath wide;
    return _wfopen(widen(path, &wide), mode[0] == 'r' ? L"rb" : L"wb");
}

static FILE *create_in_place_of(const char *path, const char *old_path) {
    (void)old_path;
    WidePath wide;
    int file = _wopen(widen(path, &wide), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return file < 0 ? NULL : _fdopen(file, "wb");
}

static bool replace_file(const char *from, const char *to) {
    WidePath wide_from, wide_to;
    return MoveFileExW(widen(from, &wide_from), widen(to, &wide_to), MOVEFILE_REPLACE_EXISTING) ||
           fail_with_last_error();
}

static void delete_file(const char *path) {
    WidePath wide;
    DeleteFileW(widen(path, &wide));
}

static bool make_folder(const char *path) {
    WidePath wide;
    return _wmkdir(widen(path, &wide)) == 0;
}

static Target classify_target(const char *path) {
    WidePath wide, full;
    GetFullPathNameW(widen(path, &wide), LONGEST_PATH, full.letters, NULL);
    if (wcsncmp(full.letters, L"\\\\.\\", 4) == 0) return TARGET_DIRECT;
    DWORD attributes = GetFileAttributesW(wide.letters);
    if (attributes == INVALID_FILE_ATTRIBUTES) return TARGET_NEW;
    errno = attributes & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : EACCES;
    return attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY) ? TARGET_REFUSED : TARGET_FILE;
}

static unsigned long process_number(void) { return GetCurrentProcessId(); }

bool is_folder(const char *path) {
    WidePath wide;
    DWORD attributes = GetFileAttributesW(widen(path, &wide));
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

bool is_path_separator(char letter) { return letter == '/' || letter == '\\'; }

static int folded(char letter) {
    return letter == '\\' ? '/' : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

int compare_paths(const char *a, const char *b) {
    while (*a && folded(*a) == folded(*b)) a++, b++;
    return folded(*a) - folded(*b);
}

char *real_path(const char *path) {
    WidePath wide, full;
    DWORD length = GetFullPathNameW(widen(path, &wide), LONGEST_PATH, full.letters, NULL);
    if (!length || length >= LONGEST_PATH || GetFileAttributesW(full.letters) == INVALID_FILE_ATTRIBUTES) {
        fail_with_last_error();
        return NULL;
    }
    if (full.letters[length - 1] == L'\\') full.letters[length - 1] = 0;
    return narrow(full.letters);
}

bool list_folder(const char *path, FolderVisitor *visit, void *user) {
    char pattern[LONGEST_PATH];
    (void)snprintf(pattern, sizeof pattern, "%s/*", path);
    WidePath wide;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(widen(pattern, &wide), &entry);
    if (search == INVALID_HANDLE_VALUE) return fail_with_last_error();
    do {
        bool is_subfolder = entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
        if (is_subfolder && entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) continue;
        char *name = narrow(entry.cFileName);
        if (name && strcmp(name, ".") != 0 && strcmp(name, "..") != 0) visit(user, name, is_subfolder);
        free(name);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

typedef HANDLE Thread;

static unsigned __stdcall run_task(void *task) {
    ((Task *)task)->work(((Task *)task)->user);
    return 0;
}

static bool start_thread(Thread *thread, Task *task) {
    *thread = (HANDLE)_beginthreadex(NULL, 0, run_task, task, 0, NULL);
    return *thread != NULL;
}

static void join_thread(Thread thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

uint32_t core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

double seconds_now(void) {
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}

bool messages_go_to_terminal(void) { return _isatty(_fileno(stderr)); }

void *load_library(const char *path) {
    WidePath wide;
    return LoadLibraryW(widen(path, &wide));
}

AnyFunction *find_function(void *library, const char *name) {
    return (AnyFunction *)GetProcAddress(library, name);
}

/* The Vulkan SDK has its library, so nothing here needs another program. */
static bool run_with_streams(const char *const *arguments, FILE *const *streams, bool *succeeded) {
    (void)arguments;
    (void)streams;
    *succeeded = false;
    errno = ENOSYS;
    return false;
}

#else

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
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

static void allow_interrupts(void) {
    if (--writes_in_progress == 0 && pending_signal) end_by_signal(pending_signal);
}

/* No write starts once a signal is pending, so the last one to finish ends the program. */
static void defer_interrupts(void) {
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

static FILE *open_file(const char *path, const char *mode) { return fopen(path, mode); }

static FILE *create_in_place_of(const char *path, const char *old_path) {
    FILE *file = fopen(path, "wbx");
    struct stat old;
    if (file && old_path && stat(old_path, &old) == 0) (void)fchmod(fileno(file), old.st_mode & 0777);
    return file;
}

static bool replace_file(const char *from, const char *to) { return rename(from, to) == 0; }
static void delete_file(const char *path) { (void)unlink(path); }
static bool make_folder(const char *path) { return mkdir(path, 0777) == 0; }
static unsigned long process_number(void) { return (unsigned long)getpid(); }

/* Whoever opened it is to see what is written, even where it is a plain file. */
static bool names_descriptor(const char *path) {
    return !strncmp(path, "/dev/std", strlen("/dev/std")) || !strncmp(path, "/dev/fd/", strlen("/dev/fd/")) ||
           !strncmp(path, "/proc/", strlen("/proc/"));
}

static Target classify_target(const char *path) {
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
int compare_paths(const char *a, const char *b) { return strcmp(a, b); }
char *real_path(const char *path) { return realpath(path, NULL); }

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
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        visit_entry(folder, entry, visit, user);
    return closedir(folder) == 0;
}

typedef pthread_t Thread;

static void *run_task(void *task) {
    ((Task *)task)->work(((Task *)task)->user);
    return NULL;
}

static bool start_thread(Thread *thread, Task *task) {
    return pthread_create(thread, NULL, run_task, task) == 0;
}

static void join_thread(Thread thread) { pthread_join(thread, NULL); }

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

void *load_library(const char *path) { return dlopen(path, RTLD_LAZY | RTLD_LOCAL); }

AnyFunction *find_function(void *library, const char *name) {
    union {
        void *object;
        AnyFunction *function;
    } symbol = {dlsym(library, name)};
    return symbol.function;
}

extern char **environ; /* NOLINT(readability-redundant-declaration): not every system declares it */

static bool run_with_streams(const char *const *arguments, FILE *const *streams, bool *succeeded) {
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

#endif

void run_on_threads(uint32_t count, void (*work)(void *user), void *user) {
    Task task = {work, user};
    Thread threads[MAX_THREADS];
    uint32_t started = 0;
    while (started + 1 < count && started < MAX_THREADS && start_thread(&threads[started], &task)) started++;
    work(user);
    while (started) join_thread(threads[--started]);
}

/* Closes a file without losing the cause of an earlier failure. */
static bool finish_with(FILE *file, bool succeeded) {
    int cause = errno;
    bool closed = file == stdin || (file == stdout ? fflush(file) : fclose(file)) == 0;
    if (!succeeded) errno = cause;
    return succeeded && closed;
}

static bool read_stream(FILE *file, size_t limit, Bytes *bytes) {
    for (size_t capacity = (size_t)64 << 10;; capacity = capacity < limit / 2 ? 2 * capacity : limit + 1) {
        char *larger = realloc(bytes->data, capacity + 1);
        if (!larger) return false;
        bytes->data = larger;
        bytes->size += fread(larger + bytes->size, 1, capacity - bytes->size, file);
        larger[bytes->size] = '\0';
        if (bytes->size > limit) {
            errno = EFBIG;
            return false;
        }
        if (bytes->size < capacity) return !ferror(file);
    }
}

bool read_file(const char *path, size_t limit, Bytes *bytes) {
    *bytes = (Bytes){0};
    FILE *file = strcmp(path, "-") == 0 ? stdin : open_file(path, "rb");
    if (!file) return false;
    (void)setvbuf(file, NULL, _IONBF, 0);
    if (finish_with(file, read_stream(file, limit, bytes))) return true;
    free(bytes->data);
    *bytes = (Bytes){0};
    return false;
}

static bool filter_through(const char *const *arguments, FILE *const *streams, Filtered *filtered) {
    if (fseek(streams[STREAM_INPUT], 0, SEEK_SET) != 0 ||
        !run_with_streams(arguments, streams, &filtered->succeeded))
        return false;
    FILE *printed = streams[filtered->succeeded ? STREAM_OUTPUT : STREAM_ERROR];
    return fseek(printed, 0, SEEK_SET) == 0 && read_stream(printed, SIZE_MAX / 2, &filtered->printed);
}

/* The streams are nameless files, so neither side waits for the other, and an interrupt leaves nothing. */
bool run_filter(const char *const *arguments, const void *input, size_t size, Filtered *filtered) {
    *filtered = (Filtered){0};
    FILE *streams[STREAM_COUNT];
    int opened = 0;
    while (opened < STREAM_COUNT && (streams[opened] = tmpfile())) opened++;
    bool has_run = opened == STREAM_COUNT && fwrite(input, 1, size, streams[STREAM_INPUT]) == size &&
                   filter_through(arguments, streams, filtered);
    while (opened) has_run = finish_with(streams[--opened], has_run);
    if (!has_run) free(filtered->printed.data);
    return has_run;
}

static bool write_stream(FILE *file, const void *data, size_t size) {
    if (!file) return false;
    if (file != stdout) (void)setvbuf(file, NULL, _IONBF, 0);
    return finish_with(file, fwrite(data, 1, size, file) == size);
}

/* The name is short, hidden, and unlike that of a module. Each thread's buffer has an address of its own. */
static FILE *create_beside(const char *path, bool exists, char *temporary, size_t capacity) {
    size_t folder_length = strlen(path);
    while (folder_length && !is_path_separator(path[folder_length - 1])) folder_length--;
    for (unsigned attempt = 0;; attempt++) {
        (void)snprintf(temporary, capacity, "%.*s.hone-%lu-%x.tmp", (int)folder_length, path,
                       process_number(), (unsigned)(uintptr_t)temporary + attempt);
        FILE *file = create_in_place_of(temporary, exists ? path : NULL);
        if (file || errno != EEXIST || attempt == 100) return file;
    }
}

static bool write_and_rename(const char *path, bool exists, const void *data, size_t size) {
    size_t capacity = strlen(path) + 64;
    char *temporary = malloc(capacity);
    if (!temporary) return false;
    defer_interrupts();
    FILE *file = create_beside(path, exists, temporary, capacity);
    bool is_created = file != NULL;
    bool succeeded = write_stream(file, data, size) && replace_file(temporary, path);
    int cause = errno;
    if (is_created && !succeeded) delete_file(temporary);
    allow_interrupts();
    free(temporary);
    errno = cause;
    return succeeded;
}

bool would_replace(const char *path) {
    Target target = strcmp(path, "-") == 0 ? TARGET_DIRECT : classify_target(path);
    return target == TARGET_FILE || target == TARGET_LINK;
}

bool write_file(const char *path, const void *data, size_t size) {
    if (strcmp(path, "-") == 0) return write_stream(stdout, data, size);
    Target target = classify_target(path);
    if (target == TARGET_REFUSED) return false;
    if (target == TARGET_DIRECT) return write_stream(open_file(path, "wb"), data, size);
    if (target != TARGET_LINK) return write_and_rename(path, target == TARGET_FILE, data, size);
    char *linked = real_path(path);
    bool succeeded = linked && write_and_rename(linked, true, data, size);
    free(linked);
    return succeeded;
}

bool make_folders_for(const char *path) {
    size_t length = strlen(path);
    char *folder = calloc(length + 1, 1);
    bool succeeded = folder != NULL;
    for (size_t i = 0; folder && i < length; i++) {
        /* Only the last counts: an earlier one may be a drive or a share, which cannot be made. */
        if (i && is_path_separator(path[i])) succeeded = make_folder(folder) || errno == EEXIST;
        folder[i] = path[i];
    }
    free(folder);
    return succeeded;
}
