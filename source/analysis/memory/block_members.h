/* The members of push constants and uniform blocks: which one a value is loaded from, and how users name
 * them.
 *
 *     size   lights[2].colour.x   transform[3][0]   Settings.size   settings.size     by name
 *     push+16   0:3+16                                                                by place
 *
 * A name may start with that of the block or of its variable. A place is the push constants or SET:BINDING,
 * and the byte offset of a scalar. An array of blocks has no members in this sense.
 */
#ifndef HONE_ANALYSIS_MEMORY_BLOCK_MEMBERS_H
#define HONE_ANALYSIS_MEMORY_BLOCK_MEMBERS_H

#include "ir/ir.h"
#include "support/text.h"

enum { MAX_MEMBER_DEPTH = 12 };

/* A block, or a part of one at any depth. */
typedef struct BlockMember {
    InstId variable;
    TypeId type;
    uint32_t depth, path[MAX_MEMBER_DEPTH];
} BlockMember;

typedef VECTOR(BlockMember) BlockMembers;

/* All the module's blocks, in scratch memory. */
BlockMembers list_blocks(Module *module);

/* Goes one level down. False if there is no such part, or if the length of an array is not known. */
bool enter_member(const Module *module, BlockMember *member, uint32_t index);

/* False if a decoration is missing. */
bool offset_in_block(const Module *module, const BlockMember *member, uint32_t *offset);

/* The scalar that a lane of a value is loaded from, if constant indexes lead to it. */
bool find_loaded_member(const Module *module, InstId value, uint32_t lane, BlockMember *member);

/* What a name or a place stands for in each block, in scratch memory. */
BlockMembers find_members(Module *module, const char *key);
bool is_member_place(const char *key);

void append_place(Text *text, const Module *module, InstId variable, uint32_t offset);
void append_member_place(Text *text, const Module *module, const BlockMember *member);
/* False if a part of it has no name. */
bool append_member_name(Text *text, const Module *module, const BlockMember *member);
/* The name of the block's variable, or else that of its type. Null if it has neither. */
const char *name_of_block(const Module *module, InstId variable);

#endif
