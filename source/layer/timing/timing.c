/* The life of a device's Timing, and its report, which is due even if the device is never destroyed. */
#include "layer/timing/pipelines.h"
#include "layer/timing/recording.h"
#include "layer/timing/submissions.h"
#include "tool/common/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
#include <unistd.h>
#endif

static struct {
    Lock lock;
    Timing *unreported;
    bool reports_at_exit;
#ifndef _WIN32
    pid_t reporter; /* a child of fork() has copies of the figures, and of locks that may be held */
#endif
} process = {.lock = UNLOCKED};

/* A careless program may have destroyed the instance by now. */
static void report(const Timing *timing) {
    const char *destination = timing->destination;
    if (!timing->accounts) return;
    Log log = open_log(destination);
    write_report(timing, log.file);
    if (fflush(log.file) != 0) log_problem(&(Log){.file = stderr}, "%s: %s", destination, strerror(errno));
    close_log(&log);
}

/* Windows has ended the other threads by now, whatever locks they held. Elsewhere they may still run. */
static void report_at_exit(void) {
#ifdef _WIN32
    for (const Timing *timing = process.unreported; timing; timing = timing->later) report(timing);
    process.unreported = NULL;
#else
    if (getpid() != process.reporter) return;
    take_lock(&process.lock);
    for (Timing *timing = process.unreported; timing; timing = timing->later) {
        take_lock(&timing->lock);
        report(timing);
        drop_lock(&timing->lock);
    }
    process.unreported = NULL;
    drop_lock(&process.lock);
#endif
}

static void await_report(Timing *timing) {
    take_lock(&process.lock);
#ifndef _WIN32
    pid_t self = getpid();
    if (process.reporter != self) {
        process.reporter = self;
        process.unreported = NULL;
    }
#endif
    timing->later = process.unreported;
    process.unreported = timing;
    if (!process.reports_at_exit) process.reports_at_exit = atexit(report_at_exit) == 0;
    drop_lock(&process.lock);
}

static Timing *new_timing(Device *device) {
    const Instance *instance = device->instance;
    uint32_t count = 0;
    instance->next.GetPhysicalDeviceQueueFamilyProperties(device->physical, &count, NULL);
    VkQueueFamilyProperties *families = calloc(count, sizeof *families);
    Timing *timing = families ? calloc(1, sizeof *timing + count * sizeof(QueueFamily)) : NULL;
    if (timing) instance->next.GetPhysicalDeviceQueueFamilyProperties(device->physical, &count, families);
    for (uint32_t i = 0; timing && i < count; i++) {
        uint32_t bits = families[i].timestampValidBits;
        timing->families[timing->family_count++].tick_mask = bits ? UINT64_MAX >> (64 - bits) : 0;
        if (!bits && families[i].queueFlags & (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT))
            log_problem(&instance->log, "queue family %u has no timestamps, so its work is not timed", i);
    }
    free(families);
    return timing;
}

void start_timing(Device *device) {
    const Instance *instance = device->instance;
    char *race_folder = read_environment(RACE_VARIABLE);
    if (!race_folder && !instance->settings.timing) return;
    Timing *timing = device->timing = new_timing(device);
    if (!timing) {
        log_problem(&instance->log, "nothing is timed: out of memory");
        free(race_folder);
        return;
    }
    timing->device = device;
    timing->destination = copy_string(instance->settings.timing);
    timing->most_views = 1;
#define FIND_FOR_TIMING(name)                                                                                \
    timing->next.name = (PFN_vk##name)device->next.GetDeviceProcAddr(device->handle, "vk" #name);
    TIMING_CALLS(FIND_FOR_TIMING)
    TIMING_HOOKS(FIND_FOR_TIMING)
    instance->next.GetPhysicalDeviceProperties(device->physical, &timing->properties);
    instance->next.GetPhysicalDeviceMemoryProperties(device->physical, &timing->memory);
    init_lock(&timing->lock);
    init_map(&timing->pipelines);
    init_map(&timing->layouts);
    init_map(&timing->pools);
    init_map(&timing->command_buffers);
    init_map(&timing->accounts_by_name);
    if (race_folder) timing->race = join_race(timing, race_folder);
    free(race_folder);
    if (timing->destination) await_report(timing);
}

/* A program may destroy its device in an exit handler that runs after ours. */
static void report_once(Timing *timing) {
    take_lock(&process.lock);
    Timing **link = &process.unreported;
    while (*link && *link != timing) link = &(*link)->later;
    if (*link) {
        *link = timing->later;
        report(timing);
    }
    drop_lock(&process.lock);
}

void stop_timing(Device *device) {
    Timing *timing = device->timing;
    if (!timing) return;
    take_lock(&timing->lock);
    finish_submissions(timing);
    drop_lock(&timing->lock);
    report_once(timing);
    forget_command_pools(timing);
    destroy_blocks(timing);
    for (size_t i = 0; i < timing->pipelines.capacity; i++)
        free_timed_pipeline(timing, timing->pipelines.slots[i].value);
    destroy_map(&timing->pipelines, NULL);
    destroy_map(&timing->layouts, free);
    close_accounts(timing);
    if (timing->race) leave_race(timing->race);
    destroy_lock(&timing->lock);
    free(timing->destination);
    free(timing);
}

PFN_vkVoidFunction find_timing_hook(const char *wanted) {
    PFN_vkVoidFunction hook = find_command_hook(wanted);
    if (!hook) hook = find_queue_hook(wanted);
    if (!hook) hook = find_recording_hook(wanted);
    return hook ? hook : find_pipeline_hook(wanted);
}
