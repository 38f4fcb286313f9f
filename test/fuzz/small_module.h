/* A module for the targets that fuzz text, and what they expect of each call. */
#ifndef HONE_TEST_FUZZ_SMALL_MODULE_H
#define HONE_TEST_FUZZ_SMALL_MODULE_H

#include "spirv-hone/hone.h"

#include "binary/binary.h"

#include <stdio.h>
#include <stdlib.h>

/* clang-format off */
static const uint32_t MODULE[] = {
    SPIRV_MAGIC, SPIRV_VERSION(1, 0), 0, 11, 0,
    0x00020011, 1,                      /* OpCapability Shader */
    0x0003000e, 0, 1,                   /* OpMemoryModel Logical GLSL450 */
    0x0004000f, 5, 1, 'm',              /* OpEntryPoint GLCompute %1 "m" */
    0x00060010, 1, 17, 1, 1, 1,         /* OpExecutionMode %1 LocalSize 1 1 1 */
    0x00030005, 8, 'n',                 /* OpName %8 "n" */
    0x00040047, 8, 1, 0,                /* OpDecorate %8 SpecId 0 */
    0x00040047, 9, 1, 1,                /* OpDecorate %9 SpecId 1 */
    0x00040047, 10, 1, 2,               /* OpDecorate %10 SpecId 2 */
    0x00020013, 2,                      /* %2 = OpTypeVoid */
    0x00030021, 3, 2,                   /* %3 = OpTypeFunction %2 */
    0x00040015, 5, 32, 1,               /* %5 = OpTypeInt 32 1 */
    0x00020014, 6,                      /* %6 = OpTypeBool */
    0x00030016, 7, 32,                  /* %7 = OpTypeFloat 32 */
    0x00040032, 5, 8, 1,                /* %8 = OpSpecConstant %5 1 */
    0x00030030, 6, 9,                   /* %9 = OpSpecConstantTrue %6 */
    0x00040032, 7, 10, 0,               /* %10 = OpSpecConstant %7 0 */
    0x00050036, 2, 1, 0, 3,             /* %1 = OpFunction %2 None %3 */
    0x000200f8, 4, 0x000100fd, 0x00010038};
/* clang-format on */

static inline void judge(const hone_optimizer *optimizer, hone_status status) {
    if (status == HONE_OK || (status != HONE_INTERNAL_ERROR && *hone_message(optimizer))) return;
    (void)fprintf(stderr, "status %d with the message '%s'\n", (int)status, hone_message(optimizer));
    abort();
}

#endif
