/* The two ways to reach SPIRV-Tools. Some packages, such as Debian's, have its programs and no shared
 * library. */
#ifndef HONE_TOOL_HONE_TOOLS_BACKEND_H
#define HONE_TOOL_HONE_TOOLS_BACKEND_H

#include "tool/hone/spirv_tools.h"

/* These fail by unwinding, with `place` in front of the cause. The rules always name a target. */
typedef struct Backend {
    void (*validate)(Context *context, const char *place, Rules rules, Binary binary);
    Binary (*assemble)(Context *context, const char *place, Rules rules, const char *text);
    const char *(*disassemble)(Context *context, const char *place, Rules rules, Binary binary);
} Backend;

/* Each answers null if that part of SPIRV-Tools is not there. A null `path` means the usual places. */
const Backend *find_tools_library(Context *context, const char *path);
const Backend *find_tools_programs(void);

typedef struct Relaxation {
    const char *flag;   /* of spirv-val, and ours */
    const char *setter; /* in the library */
} Relaxation;

enum { RELAXATION_COUNT = 7 };

/* In the order of their bits in Rules.relaxations. */
extern const Relaxation RELAXATIONS[RELAXATION_COUNT];

#endif
