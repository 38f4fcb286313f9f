/* All that the programs need of the system beyond C11, for POSIX and for Windows.
 *
 * Paths are UTF-8. A function that answers false or null leaves the cause in errno. */
#ifndef HONE_TOOL_COMMON_PLATFORM_H
#define HONE_TOOL_COMMON_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Call it first. Gives the arguments in UTF-8, and lets an interrupt wait for the writes in progress. */
void start_program(int *count, char ***arguments);

/* From malloc. A zero byte follows the last. */
typedef struct Bytes {
    char *data;
    size_t size;
} Bytes;

/* "-" is the standard input. A file of more than `limit` bytes is refused. */
bool read_file(const char *path, size_t limit, Bytes *bytes);

/* Writes a temporary file and renames it, so that the old file stays whole if this fails or the program is
 * interrupted. Devices, pipes and "-", the standard output, are written directly. */
bool write_file(const char *path, const void *data, size_t size);

/* Whatever is written goes to the end, even if other programs write there too. */
FILE *open_to_append(const char *path);

/* Makes the folders that a file of this path would be in. */
bool make_folders_for(const char *path);

/* Would write_file() replace a file that is there? */
bool would_replace(const char *path);

bool is_folder(const char *path);
bool is_path_separator(char letter);
bool is_absolute_path(const char *path);

/* Orders paths, and finds equal those that differ only in ways that the system ignores. */
int compare_paths(const char *a, const char *b);

/* The absolute path of something that exists, without links. From malloc. */
char *real_path(const char *path);

/* Where a symbolic link points: an absolute path, or one from the link's folder. Null for anything else. From
 * malloc. */
char *read_link(const char *path);

/* Equal for all the paths of one file or folder, and for no others. */
typedef struct FileIdentity {
    uint64_t volume, number[2];
} FileIdentity;

/* Follows symbolic links. Fails if nothing is there, or if its file system does not number its files. */
bool identify_file(const char *path, FileIdentity *identity, bool *has_hard_links);

/* Visits files, links to files and folders, in any order. Links to folders are left out, so a walk ends. */
typedef void FolderVisitor(void *user, const char *name, bool is_subfolder);
bool list_folder(const char *path, FolderVisitor *visit, void *user);

enum { MAX_THREADS = 1024 };

/* Calls `work` on up to `count` threads, this one among them, and waits for them all. */
void run_on_threads(uint32_t count, void (*work)(void *user), void *user);
uint32_t core_count(void);

/* The program's one lock. */
void lock_program(void);
void unlock_program(void);

/* Since some fixed moment. */
double seconds_now(void);

bool messages_go_to_terminal(void);

/* The value of a variable in UTF-8, or null if it is not set or is empty. From malloc. */
char *read_environment(const char *name);

typedef struct Filtered {
    bool succeeded;
    Bytes printed; /* the standard output if it succeeded, and else the standard error */
} Filtered;

/* Gives the input to a program on PATH, and waits for it. The arguments start with its name and end with
 * null. Answers false if it cannot be run, as always on Windows. */
bool run_filter(const char *const *arguments, const void *input, size_t size, Filtered *filtered);

/* A library stays loaded until the program ends. */
typedef void AnyFunction(void);
void *load_library(const char *path);
AnyFunction *find_function(void *library, const char *name);

#ifdef _WIN32
#define LIBRARY_FILE(name) name ".dll"
#define PROGRAM_FILE(name) name ".exe"
#define LIBRARY_FOLDER "bin"
#define PATH_LIST_SEPARATOR ";"
#else
#ifdef __APPLE__
#define LIBRARY_FILE(name) "lib" name ".dylib"
#else
#define LIBRARY_FILE(name) "lib" name ".so"
#endif
#define PROGRAM_FILE(name) name
#define LIBRARY_FOLDER "lib"
#define PATH_LIST_SEPARATOR ":"
#endif

#endif
