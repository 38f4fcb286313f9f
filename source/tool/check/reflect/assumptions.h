/* --assume: keeps members of push constants and uniform blocks at a value, or within a range. */
#ifndef HONE_TOOL_CHECK_REFLECT_ASSUMPTIONS_H
#define HONE_TOOL_CHECK_REFLECT_ASSUMPTIONS_H

#include "tool/check/reflect/contents.h"

/* One scalar. */
typedef struct AssumedMember {
    uint32_t set, binding, offset; /* the set is ABSENT for push constants */
    const char *text;              /* VALUE or LOW..HIGH */
} AssumedMember;

typedef VECTOR(AssumedMember) AssumedMembers;

/* A name may come from either module, as the other may be stripped; `shaders[SIDE_B]` may be null. Fails if
 * neither has some member, except in folders, where one command line serves many modules. */
AssumedMembers find_assumed_members(const Options *options, const Shader *const *shaders);

/* Replaces each value that is not as assumed by one that is, and that depends on it. */
void impose_assumptions(const Interface *interface, Contents contents, AssumedMembers members);

#endif
