/* The system primitives for Windows. Paths are converted to UTF-16 at each call. */
#include "tool/common/system.h"

#include <windows.h>

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <shellapi.h>
#include <stdlib.h>
#include <string.h>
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

void defer_interrupts(void) { AcquireSRWLockShared(&write_lock); }
void allow_interrupts(void) { ReleaseSRWLockShared(&write_lock); }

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

FILE *open_file(const char *path, const char *mode) {
    WidePath wide;
    return _wfopen(widen(path, &wide), mode[0] == 'r' ? L"rb" : L"wb");
}

FILE *open_to_append(const char *path) {
    WidePath wide;
    return _wfopen(widen(path, &wide), L"ab");
}

char *read_environment(const char *name) {
    WidePath wide;
    DWORD size = GetEnvironmentVariableW(widen(name, &wide), NULL, 0);
    wchar_t *value = size > 1 ? calloc(size, sizeof *value) : NULL;
    char *text = value && GetEnvironmentVariableW(wide.letters, value, size) ? narrow(value) : NULL;
    free(value);
    return text;
}

FILE *create_in_place_of(const char *path, const char *old_path) {
    (void)old_path;
    WidePath wide;
    int file = _wopen(widen(path, &wide), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return file < 0 ? NULL : _fdopen(file, "wb");
}

bool replace_file(const char *from, const char *to) {
    WidePath wide_from, wide_to;
    return MoveFileExW(widen(from, &wide_from), widen(to, &wide_to), MOVEFILE_REPLACE_EXISTING) ||
           fail_with_last_error();
}

void delete_file(const char *path) {
    WidePath wide;
    DeleteFileW(widen(path, &wide));
}

bool make_folder(const char *path) {
    WidePath wide;
    return _wmkdir(widen(path, &wide)) == 0;
}

Target classify_target(const char *path) {
    WidePath wide, full;
    GetFullPathNameW(widen(path, &wide), LONGEST_PATH, full.letters, NULL);
    if (wcsncmp(full.letters, L"\\\\.\\", 4) == 0) return TARGET_DIRECT;
    DWORD attributes = GetFileAttributesW(wide.letters);
    if (attributes == INVALID_FILE_ATTRIBUTES) return TARGET_NEW;
    errno = attributes & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : EACCES;
    if (attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) return TARGET_REFUSED;
    return attributes & FILE_ATTRIBUTE_REPARSE_POINT ? TARGET_LINK : TARGET_FILE;
}

unsigned long process_number(void) { return GetCurrentProcessId(); }

bool is_folder(const char *path) {
    WidePath wide;
    DWORD attributes = GetFileAttributesW(widen(path, &wide));
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

bool is_path_separator(char letter) { return letter == '/' || letter == '\\'; }
bool is_absolute_path(const char *path) { return is_path_separator(path[0]) || (path[0] && path[1] == ':'); }

static int folded(char letter) {
    return letter == '\\' ? '/' : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

int compare_paths(const char *a, const char *b) {
    while (*a && folded(*a) == folded(*b)) a++, b++;
    return folded(*a) - folded(*b);
}

/* Follows links, opens folders too, and keeps nobody else from the file. */
static HANDLE open_to_inspect(const char *path) {
    WidePath wide;
    HANDLE file = CreateFileW(widen(path, &wide), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) fail_with_last_error();
    return file;
}

char *real_path(const char *path) {
    HANDLE file = open_to_inspect(path);
    if (file == INVALID_HANDLE_VALUE) return NULL;
    WidePath full;
    DWORD length = GetFinalPathNameByHandleW(file, full.letters, LONGEST_PATH, 0);
    bool is_whole = (length && length < LONGEST_PATH) || fail_with_last_error();
    CloseHandle(file);
    if (!is_whole) return NULL;
    /* It starts with \\?\C:\ or \\?\UNC\server, after which neither ".." nor "/" would be understood. */
    if (wcsncmp(full.letters, L"\\\\?\\UNC\\", 8) != 0) return narrow(full.letters + 4);
    full.letters[6] = L'\\';
    return narrow(full.letters + 6);
}

char *read_link(const char *path) {
    WidePath wide;
    DWORD attributes = GetFileAttributesW(widen(path, &wide));
    bool is_link = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
    return is_link ? real_path(path) : NULL;
}

bool identify_file(const char *path, FileIdentity *identity, bool *has_hard_links) {
    HANDLE file = open_to_inspect(path);
    if (file == INVALID_HANDLE_VALUE) return false;
    BY_HANDLE_FILE_INFORMATION facts = {0};
    (void)GetFileInformationByHandle(file, &facts);
    *identity = (FileIdentity){facts.dwVolumeSerialNumber,
                               {(uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow}};
    *has_hard_links = facts.nNumberOfLinks > 1;
    FILE_ID_INFO long_id; /* ReFS needs 128 bits, which FAT does not give */
    if (GetFileInformationByHandleEx(file, FileIdInfo, &long_id, sizeof long_id))
        memcpy(identity->number, &long_id.FileId, sizeof identity->number);
    CloseHandle(file);
    return identity->number[0] || identity->number[1];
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

static unsigned __stdcall run_task(void *task) {
    ((Task *)task)->work(((Task *)task)->user);
    return 0;
}

void run_on_threads(uint32_t count, void (*work)(void *user), void *user) {
    Task task = {work, user};
    HANDLE threads[MAX_THREADS];
    uint32_t started = 0;
    while (started + 1 < count && started < MAX_THREADS &&
           (threads[started] = (HANDLE)_beginthreadex(NULL, 0, run_task, &task, 0, NULL)))
        started++;
    work(user);
    while (started--) {
        WaitForSingleObject(threads[started], INFINITE);
        CloseHandle(threads[started]);
    }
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
bool run_with_streams(const char *const *arguments, FILE *const *streams, bool *succeeded) {
    (void)arguments;
    (void)streams;
    *succeeded = false;
    errno = ENOSYS;
    return false;
}
