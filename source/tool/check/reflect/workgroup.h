/* The size of a compute shader's workgroup, and of the memory that its invocations share. */
#ifndef HONE_TOOL_CHECK_REFLECT_WORKGROUP_H
#define HONE_TOOL_CHECK_REFLECT_WORKGROUP_H

#include "tool/check/module/specialization.h"

enum { AXES = 3 };

typedef struct Workgroup {
    uint32_t size[AXES]; /* ABSENT where it is not known */
    uint64_t
        shared_bytes; /* by the standard storage buffer layout; an array of unknown length counts as one */
} Workgroup;

Workgroup reflect_workgroup(const Shader *shader, Instruction entry, Specialization specialization);

#endif
