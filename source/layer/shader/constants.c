#include "layer/shader/constants.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool read_constant(const VkSpecializationInfo *constants, VkSpecializationMapEntry entry, uint64_t *bits) {
    union {
        uint8_t one;
        uint16_t two;
        uint32_t four;
        uint64_t eight;
    } value = {.eight = 0};
    if (!entry.size || entry.size > sizeof value || (uint64_t)entry.offset + entry.size > constants->dataSize)
        return false;
    memcpy(&value, (const char *)constants->pData + entry.offset, entry.size);
    *bits = entry.size == 1   ? value.one
            : entry.size == 2 ? value.two
            : entry.size == 4 ? value.four
                              : value.eight;
    return true;
}

char *spell_constants(const VkSpecializationInfo *constants, const SpecIds *declared) {
    const size_t longest = sizeof " 4294967295:bits0xffffffffffffffff";
    uint32_t count = constants ? constants->mapEntryCount : 0;
    char *text = calloc((size_t)count + 1, longest), *end = text;
    for (uint32_t i = 0; text && i < count; i++) {
        VkSpecializationMapEntry entry = constants->pMapEntries[i];
        if (declared && !has_spec_id(declared, entry.constantID)) continue;
        uint64_t bits = 0;
        end += snprintf(end, longest, "%s%" PRIu32 ":", end == text ? "" : " ", entry.constantID);
        if (read_constant(constants, entry, &bits)) end += snprintf(end, longest, "bits0x%" PRIx64, bits);
    }
    return text;
}
