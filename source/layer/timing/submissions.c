/* The layer never waits for the device, since the work may itself be waiting for the program. Each submission
 * gets a fence of ours, which is polled whenever the program submits or has waited. So the results are in by
 * the time that the program knows its work to be done, and nothing calls the driver at exit.
 *
 * Lavapipe's vkGetQueryPoolResults waits until the whole device is idle. So on a CPU, nothing is read while a
 * submission is held back: it waits for a timeline semaphore, which the program may have yet to signal. */
#include "layer/timing/submissions.h"

#include "layer/support/chain.h"
#include "layer/timing/recording.h"

#include <stdlib.h>
#include <string.h>

struct Submission {
    Submission *next;
    VkFence fence;
    bool is_held_back, is_one_batch;
    uint32_t count;
    Recording *recordings[];
};

/* ---- Reading ---- */

typedef struct Timestamp {
    uint64_t ticks, is_available;
} Timestamp;

/* Under multiview a driver writes a timestamp for each view, or one and then zeros, so the sum is right. */
static bool read_seconds(const Timing *timing, const Measurement *measurement, const Timestamp *block,
                         double *seconds) {
    const Timestamp *start = block + query_of(measurement, slot_of(measurement, measurement->turn.entrant));
    const Timestamp *end = start + measurement->views;
    uint64_t mask = measurement->block->family->tick_mask, ticks = 0;
    for (uint32_t view = 0; view < measurement->views && start[view].is_available && end[view].is_available;
         view++) {
        uint64_t elapsed = (end[view].ticks - start[view].ticks) & mask;
        if (elapsed > mask / 2) return false; /* the clock has gone back */
        ticks += elapsed;
    }
    *seconds = 1e-9 * timing->properties.limits.timestampPeriod * (double)ticks;
    return start->is_available && end->is_available;
}

static void book(Timing *timing, const Measurement *measurement, double seconds, uint32_t executions) {
    Account *account = measurement->account;
    Use *use = measurement->is_first_use && executions == 1 ? &account->first : &account->later;
    use->count += executions;
    use->seconds += executions * seconds;
    if (!timing->race) return;
    tell_use(timing->race, account);
    if (measurement->turn.weight && !measurement->is_first_use)
        (void)fprintf(tell_about(timing->race, "sample", account, measurement->label),
                      " %.0f %" PRIu64 " %" PRIu64 " %u\n", 1e9 * seconds, measurement->work,
                      measurement->turn.round, measurement->turn.weight);
}

/* Of executions that overlapped, only the last has left its timestamps, and it stands for the others. */
static void read_recording(Timing *timing, Recording *recording) {
    if (timing->held_back_count) return;
    Timestamp *timestamps = recording->unread ? malloc(BLOCK_QUERIES * sizeof *timestamps) : NULL;
    const Block *block = NULL;
    for (uint32_t i = 0; timestamps && i < recording->count; i++) {
        const Measurement *measurement = &recording->measurements[i];
        if (measurement->block != block) {
            block = measurement->block;
            if (timing->next.GetQueryPoolResults(
                    timing->device->handle, block->queries, 0, block->used, block->used * sizeof *timestamps,
                    timestamps, sizeof *timestamps,
                    VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WITH_AVAILABILITY_BIT) < 0)
                break;
        }
        double seconds = 0;
        if (read_seconds(timing, measurement, timestamps, &seconds))
            book(timing, measurement, seconds, recording->unread);
    }
    if (timestamps && timing->race) (void)fflush(timing->race->answer);
    recording->unread = 0;
    free(timestamps);
}

static void end_holding_back(Timing *timing, Submission *submission) {
    timing->held_back_count -= submission->is_held_back;
    submission->is_held_back = false;
}

/* Locked. */
static void retire(Timing *timing, Submission *submission, bool has_run) {
    end_holding_back(timing, submission);
    for (uint32_t i = 0; i < submission->count; i++) {
        Recording *recording = submission->recordings[i];
        if (!has_run) recording->unread = 0;
        if (!--recording->pending) read_recording(timing, recording);
        release_recording(recording);
    }
    timing->next.DestroyFence(timing->device->handle, submission->fence, NULL);
    free(submission);
}

static void poll_submissions(Timing *timing) {
    take_lock(&timing->lock);
    for (Submission *held = timing->submissions; held && timing->held_back_count; held = held->next) {
        if (!held->is_held_back) continue;
        if (timing->next.GetFenceStatus(timing->device->handle, held->fence) == VK_NOT_READY) break;
        end_holding_back(timing, held);
    }
    for (Submission **link = &timing->submissions, *submission;
         !timing->held_back_count && (submission = *link);) {
        VkResult status = timing->next.GetFenceStatus(timing->device->handle, submission->fence);
        if (status == VK_NOT_READY) {
            link = &submission->next;
        } else {
            *link = submission->next;
            retire(timing, submission, status == VK_SUCCESS);
        }
    }
    drop_lock(&timing->lock);
}

/* A program that waited on a semaphore may be a moment ahead of our fence. */
void finish_submissions(Timing *timing) {
    const uint64_t second = 1000000000;
    for (Submission *held = timing->submissions; held; held = held->next) end_holding_back(timing, held);
    for (Submission *submission; (submission = timing->submissions);) {
        timing->submissions = submission->next;
        VkResult status =
            timing->next.WaitForFences(timing->device->handle, 1, &submission->fence, VK_TRUE, second);
        retire(timing, submission, status == VK_SUCCESS);
    }
}

/* ---- Submitting ---- */

static void start_measurement(Timing *timing, Measurement *measurement, bool is_repeated) {
    if (!measurement->has_fixed_turn)
        measurement->turn = take_turn(timing, measurement->pipeline, measurement->work);
    else if (is_repeated)
        measurement->turn.weight = 0;
    Entrant *entrant = &measurement->pipeline->entrants[measurement->turn.entrant];
    measurement->label = entrant->label;
    measurement->is_first_use = !entrant->has_run;
    entrant->has_run = true;
    uint32_t chosen = slot_of(measurement, measurement->turn.entrant);
    for (uint32_t slot = 0; measurement->slot_count > 1 && slot < measurement->slot_count; slot++)
        measurement->block->arguments[query_of(measurement, slot) / 2] =
            slot == chosen ? measurement->arguments : (Arguments){0};
}

/* The program may know that a recording has run a moment before our fence says so. */
static void note_has_run(Timing *timing, const Recording *recording) {
    for (Submission *held = timing->submissions; held && timing->held_back_count; held = held->next)
        for (uint32_t i = 0; held->is_one_batch && i < held->count; i++)
            if (held->recordings[i] == recording) end_holding_back(timing, held);
}

/* Locked. A recording that may still be running keeps its turns, since the device is reading its arguments.
 */
static void start_recording(Timing *timing, Submission *submission, Recording *recording) {
    if (!recording->count) return;
    if (!recording->pending || !is_simultaneous(recording)) {
        if (recording->pending) note_has_run(timing, recording);
        read_recording(timing, recording);
        for (uint32_t i = 0; i < recording->count; i++)
            start_measurement(timing, &recording->measurements[i], recording->was_submitted);
    }
    recording->was_submitted = true;
    recording->holders++;
    recording->pending++;
    recording->unread++;
    submission->recordings[submission->count++] = recording;
}

/* One call of the program's, of either version. */
typedef struct Call {
    Timing *timing;
    VkQueue queue;
    uint32_t count;
    const VkSubmitInfo *batches;
    const VkSubmitInfo2 *batches2;
    PFN_vkQueueSubmit2 submit2; /* null for the first version */
} Call;

/* The value of a binary semaphore is ignored, and is 0 as a rule. A wait for 0 never blocks. */
static bool waits_for_timeline(const Call *call) {
    for (uint32_t i = 0; i < call->count; i++) {
        if (call->submit2) {
            for (uint32_t j = 0; j < call->batches2[i].waitSemaphoreInfoCount; j++)
                if (call->batches2[i].pWaitSemaphoreInfos[j].value) return true;
            continue;
        }
        const VkTimelineSemaphoreSubmitInfo *values =
            find_chained(&call->batches[i], VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
        for (uint32_t j = 0; values && values->pWaitSemaphoreValues && j < values->waitSemaphoreValueCount;
             j++)
            if (values->pWaitSemaphoreValues[j]) return true;
    }
    return false;
}

/* Counts the call's recordings, and starts them if there is a submission. SIZE_MAX if one is incomplete. */
static size_t visit_recordings(const Call *call, Submission *submission) {
    size_t total = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        uint32_t count =
            call->submit2 ? call->batches2[i].commandBufferInfoCount : call->batches[i].commandBufferCount;
        for (uint32_t j = 0; j < count; j++) {
            const CommandBuffer *buffer = find_command_buffer(
                call->timing, call->submit2 ? call->batches2[i].pCommandBufferInfos[j].commandBuffer
                                            : call->batches[i].pCommandBuffers[j]);
            if (!buffer) continue;
            Recording *recording = buffer->recording;
            if (recording->is_incomplete) return SIZE_MAX;
            total += (recording->count != 0) + recording->secondary_count;
            if (submission) start_recording(call->timing, submission, recording);
            for (uint32_t k = 0; submission && k < recording->secondary_count; k++)
                start_recording(call->timing, submission, recording->secondaries[k]);
        }
    }
    return total;
}

/* Queries may not be reset in a render pass, nor between the parts of one, so that is a batch of its own. */
static VkResult reset_queries(const Call *call, const Submission *submission) {
    enum { AT_ONCE = 64 };
    VkCommandBuffer resets[AT_ONCE];
    VkSubmitInfo batch = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .pCommandBuffers = resets};
    PFN_vkQueueSubmit submit = call->timing->next.QueueSubmit;
    for (uint32_t i = 0; i < submission->count; i++) {
        const Recording *recording = submission->recordings[i];
        for (const Block *block = recording->blocks; block && !is_simultaneous(recording);
             block = block->next) {
            resets[batch.commandBufferCount++] = block->reset;
            if (batch.commandBufferCount < AT_ONCE) continue;
            VkResult result = submit(call->queue, 1, &batch, VK_NULL_HANDLE);
            if (result != VK_SUCCESS) return result;
            batch.commandBufferCount = 0;
        }
    }
    return batch.commandBufferCount ? submit(call->queue, 1, &batch, VK_NULL_HANDLE) : VK_SUCCESS;
}

static VkResult submit_below(const Call *call, VkFence fence) {
    return call->submit2 ? call->submit2(call->queue, call->count, call->batches2, fence)
                         : call->timing->next.QueueSubmit(call->queue, call->count, call->batches, fence);
}

/* The program's fence follows ours, in a submission that is otherwise empty. */
static VkResult submit(const Call *call, VkFence fence) {
    Timing *timing = call->timing;
    poll_submissions(timing);
    size_t count = visit_recordings(call, NULL);
    bool is_held_back =
        timing->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU && waits_for_timeline(call);
    if (!count && !is_held_back) return submit_below(call, fence);
    Submission *submission =
        count < SIZE_MAX ? calloc(1, sizeof *submission + count * sizeof(Recording *)) : NULL;
    VkFenceCreateInfo unsignaled = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    if (!submission ||
        timing->next.CreateFence(timing->device->handle, &unsignaled, NULL, &submission->fence)) {
        free(submission);
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    take_lock(&timing->lock);
    visit_recordings(call, submission);
    submission->is_held_back = is_held_back;
    submission->is_one_batch = call->count == 1;
    timing->held_back_count += is_held_back;
    drop_lock(&timing->lock);

    VkResult result = reset_queries(call, submission);
    if (result == VK_SUCCESS) result = submit_below(call, submission->fence);
    take_lock(&timing->lock);
    if (result == VK_SUCCESS) {
        submission->next = timing->submissions;
        timing->submissions = submission;
    } else {
        retire(timing, submission, false);
    }
    drop_lock(&timing->lock);
    return result == VK_SUCCESS && fence ? timing->next.QueueSubmit(call->queue, 0, NULL, fence) : result;
}

static VkResult VKAPI_CALL timed_QueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *batches,
                                             VkFence fence) {
    return submit(&(Call){timing_of(queue), queue, count, .batches = batches}, fence);
}

#define QUEUE_SUBMIT_2(name)                                                                                 \
    static VkResult VKAPI_CALL timed_##name(VkQueue queue, uint32_t count, const VkSubmitInfo2 *batches,     \
                                            VkFence fence) {                                                 \
        Timing *timing = timing_of(queue);                                                                   \
        return submit(&(Call){timing, queue, count, .batches2 = batches, .submit2 = timing->next.name},      \
                      fence);                                                                                \
    }

QUEUE_SUBMIT_2(QueueSubmit2)
QUEUE_SUBMIT_2(QueueSubmit2KHR)

/* ---- The program's waits ---- */

static VkResult after_wait(Timing *timing, VkResult result) {
    if (result == VK_SUCCESS) poll_submissions(timing);
    return result;
}

static VkResult VKAPI_CALL timed_QueueWaitIdle(VkQueue queue) {
    Timing *timing = timing_of(queue);
    return after_wait(timing, timing->next.QueueWaitIdle(queue));
}

static VkResult VKAPI_CALL timed_DeviceWaitIdle(VkDevice device) {
    Timing *timing = timing_of(device);
    return after_wait(timing, timing->next.DeviceWaitIdle(device));
}

static VkResult VKAPI_CALL timed_WaitForFences(VkDevice device, uint32_t count, const VkFence *fences,
                                               VkBool32 waits_for_all, uint64_t timeout) {
    Timing *timing = timing_of(device);
    return after_wait(timing, timing->next.WaitForFences(device, count, fences, waits_for_all, timeout));
}

static VkResult VKAPI_CALL timed_GetFenceStatus(VkDevice device, VkFence fence) {
    Timing *timing = timing_of(device);
    return after_wait(timing, timing->next.GetFenceStatus(device, fence));
}

#define WAIT_SEMAPHORES(name)                                                                                \
    static VkResult VKAPI_CALL timed_##name(VkDevice device, const VkSemaphoreWaitInfo *info,                \
                                            uint64_t timeout) {                                              \
        Timing *timing = timing_of(device);                                                                  \
        return after_wait(timing, timing->next.name(device, info, timeout));                                 \
    }

WAIT_SEMAPHORES(WaitSemaphores)
WAIT_SEMAPHORES(WaitSemaphoresKHR)

PFN_vkVoidFunction find_queue_hook(const char *wanted) {
    QUEUE_HOOKS(MATCH_TIMING_HOOK)
    return NULL;
}
