#include "tool/check/tune/launch.h"

#include "tool/check/tune/answers.h"
#include "tool/common/platform.h"
#include "tool/common/race_protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

extern char **environ;

static char folder[PATH_MAX];
static volatile sig_atomic_t is_interrupted;

static const char *join(Context *context, const char *first, const char *between, const char *second) {
    Text text = new_text(&context->arena);
    append_text(&text, "%s%s%s", first, between, second);
    return text_string(&text);
}

/* ---- The environment ---- */

static const char *own_folder(Context *context) {
    char link[PATH_MAX] = "/proc/self/exe";
#ifdef __APPLE__
    _NSGetExecutablePath(link, &(uint32_t){sizeof link});
#endif
    char *path = realpath(link, arena_allocate(&context->arena, PATH_MAX));
    if (!path) fail(context, FAILURE_INVALID, "cannot find this program's own file: %s", strerror(errno));
    *strrchr(path, '/') = '\0';
    return path;
}

static const char *find_layer(Context *context) {
    static const char *const DATA_FOLDERS[] = {HONE_PATH_TO_DATA, "../share" /* in a build tree */};
    const char *manifests = NULL;
    for (size_t i = 0; i < COUNT_OF(DATA_FOLDERS); i++) {
        manifests = join(context, join(context, own_folder(context), "/", DATA_FOLDERS[i]), "/",
                         "vulkan/explicit_layer.d");
        if (access(join(context, manifests, "/", "VkLayer_spirv_hone.json"), R_OK) == 0) return manifests;
    }
    fail(context, FAILURE_INVALID,
         "tune needs the Vulkan layer, and there is no VkLayer_spirv_hone.json in %s", manifests);
}

static void prepend_to_variable(Context *context, const char *name, const char *item) {
    const char *list = getenv(name);
    setenv(name, list && *list ? join(context, item, ":", list) : item, true);
}

/* The loader ignores VK_ADD_LAYER_PATH where VK_LAYER_PATH is set. A driver's cache on disk would hide how
 * long it takes to build a pipeline. */
static void set_environment(Context *context) {
    prepend_to_variable(context, getenv("VK_LAYER_PATH") ? "VK_LAYER_PATH" : "VK_ADD_LAYER_PATH",
                        find_layer(context));
    prepend_to_variable(context, "VK_INSTANCE_LAYERS", "VK_LAYER_SPIRV_HONE_optimizer");
    setenv(RACE_VARIABLE, folder, true);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", false);
    setenv("__GL_SHADER_DISK_CACHE", "0", false);
    unsetenv("SPIRV_HONE_TIMING");
}

static void remove_file(void *user, const char *name, bool is_subfolder) {
    (void)user;
    char path[2 * PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    if (!is_subfolder) (void)remove(path);
}

static void remove_folder(void) {
    list_folder(folder, remove_file, NULL);
    (void)remove(folder);
}

static void note_interrupt(int number) {
    (void)number;
    is_interrupted = true;
}

/* The command may change its working folder, so the path is absolute. */
const char *prepare_launches(Context *context) {
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    const char *parent = getenv("TMPDIR");
    char *made = (char *)join(context, parent && *parent ? parent : "/tmp", "/", "spirv-hone-tune-XXXXXX");
    if (!mkdtemp(made) || !realpath(made, folder) || atexit(remove_folder) != 0)
        fail(context, FAILURE_INVALID, "%s: cannot make the folder: %s", made, strerror(errno));
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        if (signal(SIGNALS[i], note_interrupt) == SIG_IGN)
            (void)signal(SIGNALS[i], SIG_IGN); /* as under nohup */
    (void)signal(SIGCHLD, SIG_DFL);            /* if it came ignored, the command's status would be lost */
    set_environment(context);
    return folder;
}

const char *temporary_path(Context *context, const char *name) { return join(context, folder, "/", name); }

/* ---- Running ---- */

static pid_t start(Context *context, char *const *command) {
    const char *output = temporary_path(context, "output");
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND,
                                     0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t child = 0;
    int error = posix_spawnp(&child, command[0], &files, &attributes, command, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (!error) return child;
    (void)fputc('\n', stderr);
    fail(context, FAILURE_INVALID, "%s: cannot run it: %s", command[0], strerror(error));
}

/* It is not reaped, so the number of its group cannot pass to another process. */
static bool has_ended(pid_t child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

/* Its group is in the background, so it would stay stopped for ever. */
static bool wants_terminal(pid_t child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WSTOPPED | WNOHANG) == 0 && info.si_pid &&
           (info.si_status == SIGTTIN || info.si_status == SIGTTOU);
}

Ending launch(Context *context, char *const *command, double limit) {
    const struct timespec pause = {.tv_nsec = 10000000};
    remove_answers(folder);
    double start_time = seconds_now();
    pid_t child = start(context, command);
    Ending ending = {0};
    bool is_late = false, is_stuck = false;
    while (!is_interrupted && !is_late && !is_stuck && !has_ended(child)) {
        nanosleep(&pause, NULL);
        ending.seconds = seconds_now() - start_time;
        is_late = limit > 0 && ending.seconds > limit;
        is_stuck = wants_terminal(child);
    }
    kill(-child, SIGKILL);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (is_interrupted) {
        (void)fputc('\n', stderr);
        fail(context, FAILURE_INVALID, "interrupted; no profile is written");
    }
    if (is_stuck)
        (void)snprintf(ending.failure, sizeof ending.failure, "tried to use the terminal");
    else if (is_late)
        (void)snprintf(ending.failure, sizeof ending.failure, "did not end within %g s", limit);
    else if (WIFSIGNALED(status))
        (void)snprintf(ending.failure, sizeof ending.failure, "died of signal %d", WTERMSIG(status));
    else if (WEXITSTATUS(status))
        (void)snprintf(ending.failure, sizeof ending.failure, "exited with status %d", WEXITSTATUS(status));
    return ending;
}

void echo_output(Context *context, const char *prefix) {
    enum { MOST_LINES = 8, LONGEST_LINE = 512 };
    char lines[MOST_LINES + 1][LONGEST_LINE];
    size_t count = 0;
    FILE *file = fopen(temporary_path(context, "output"), "r");
    if (!file) return;
    for (char *line; fgets(line = lines[count % COUNT_OF(lines)], LONGEST_LINE, file);)
        count += strncmp(line, prefix, strlen(prefix)) == 0;
    (void)fclose(file);
    for (size_t i = count > MOST_LINES ? count - MOST_LINES : 0; i < count; i++) {
        char *line = lines[i % COUNT_OF(lines)];
        line[strcspn(line, "\r\n")] = '\0';
        Text text = new_text(&context->arena);
        append_escaped(&text, line, ESCAPE_TERMINAL);
        (void)fprintf(stderr, "    | %s\n", text_string(&text));
    }
}
