/* Turns an ubershader into variants at run time, runs each on a Vulkan device and checks what it computes.
 * The device is given no specialization data: the values are in the code. */
#include "device.h"
#include "filter.comp.h"

#include <spirv-hone/hone.h>

#include <stdio.h>
#include <stdlib.h>

_Static_assert(sizeof(hone_specialization_info) == sizeof(VkSpecializationInfo) &&
                   offsetof(hone_specialization_info, data) == offsetof(VkSpecializationInfo, pData) &&
                   sizeof(hone_specialization_entry) == sizeof(VkSpecializationMapEntry),
               "an engine's own VkSpecializationInfo serves as well");

enum { COUNT = 64 };
enum { SUM, MAXIMUM, MINIMUM };

typedef struct Samples {
    float inputs[COUNT], outputs[COUNT];
} Samples;

typedef struct Choices {
    int32_t filter, radius;
    VkBool32 invert;
    float gain;
} Choices;

static const hone_specialization_entry ENTRIES[] = {{0, offsetof(Choices, filter), sizeof(int32_t)},
                                                    {1, offsetof(Choices, radius), sizeof(int32_t)},
                                                    {2, offsetof(Choices, invert), sizeof(VkBool32)},
                                                    {3, offsetof(Choices, gain), sizeof(float)}};

static const Choices VARIANTS[] = {
    {SUM, 0, VK_FALSE, 1}, {SUM, 3, VK_FALSE, 0.125F}, {MAXIMUM, 2, VK_TRUE, 2}, {MINIMUM, 5, VK_FALSE, -4}};

static void require(hone_status status, const hone_optimizer *optimizer) {
    if (status == HONE_OK) return;
    (void)fprintf(stderr, "%s\n", hone_message(optimizer));
    exit(EXIT_FAILURE);
}

static float expected_output(const Choices *choices, const float *inputs, int center) {
    float result = inputs[(center - choices->radius + COUNT) % COUNT];
    for (int offset = 1 - choices->radius; offset <= choices->radius; offset++) {
        float sample = inputs[(center + offset + COUNT) % COUNT];
        if (choices->filter == SUM)
            result += sample;
        else if ((sample > result) == (choices->filter == MAXIMUM))
            result = sample;
    }
    return choices->gain * (choices->invert ? 1 - result : result);
}

/* The samples are small whole numbers and the gains are powers of two, so the results are exact. */
static int count_wrong_outputs(const Device *device, const Choices *choices, const uint32_t *words,
                               size_t count) {
    Samples *samples = device->contents;
    for (int i = 0; i < COUNT; i++) {
        samples->inputs[i] = (float)(i * 37 % 23 - 11);
        samples->outputs[i] = 1e9F;
    }
    dispatch(device, words, count);
    int wrong = 0;
    for (int i = 0; i < COUNT; i++)
        wrong += samples->outputs[i] != expected_output(choices, samples->inputs, i);
    return wrong;
}

int main(void) {
    /* Once for each shader. */
    hone_optimizer *optimizer = hone_create();
    hone_module *module = NULL;
    require(hone_set_flag(optimizer, "-O"), optimizer);
    require(hone_load(optimizer, filter_comp, sizeof filter_comp / sizeof *filter_comp, &module), optimizer);

    /* Once for each pipeline. Other threads could do the same, each with an optimizer of its own. */
    Device device = open_device(sizeof(Samples));
    int failures = 0;
    for (size_t i = 0; i < sizeof VARIANTS / sizeof *VARIANTS; i++) {
        const Choices *choices = &VARIANTS[i];
        hone_specialization_info info = {sizeof ENTRIES / sizeof *ENTRIES, ENTRIES, sizeof *choices, choices};
        const uint32_t *words = NULL;
        size_t count = 0;
        require(hone_specialize(optimizer, module, &info, &words, &count), optimizer);

        int wrong = count_wrong_outputs(&device, choices, words, count);
        printf("filter %d, radius %d: %zu -> %zu bytes, %d of %d outputs right\n", choices->filter,
               choices->radius, sizeof filter_comp, count * sizeof *words, COUNT - wrong, COUNT);
        failures += wrong;
    }

    close_device(&device);
    hone_module_destroy(module);
    hone_destroy(optimizer);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
