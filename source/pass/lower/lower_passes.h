/* The passes that only a flag asks for. The top of each one's file says what it does. */
#ifndef HONE_PASS_LOWER_LOWER_PASSES_H
#define HONE_PASS_LOWER_LOWER_PASSES_H

#include "pass/pass.h"

/* Stripping and numbering */
bool strip_debug_info(Module *module);
bool strip_nonsemantic_info(Module *module);
bool canonicalize_ids(Module *module);

/* Declarations */
bool remove_unused_constants(Module *module);
bool remove_unused_variables(Module *module);
bool remove_dead_members(Module *module);
bool remove_duplicates(Module *module);
bool trim_capabilities(Module *module);

/* Interfaces and descriptors; see also stage_interface.h */
bool remove_unused_interface_variables(Module *module);
/* `storage` is Input or Output. */
bool remove_dead_components(Module *module, uint32_t storage);
bool spread_volatile_semantics(Module *module);
bool switch_descriptor_set(Module *module, uint32_t from, uint32_t to);
enum { SPLIT_DESCRIPTOR_ARRAYS = 1, SPLIT_DESCRIPTOR_STRUCTS = 2 };
bool split_descriptors(Module *module, uint32_t kinds);

/* Code */
bool wrap_kills(Module *module);
bool reduce_strength(Function *function);
bool convert_local_chains(Module *module);
/* Narrows a load of which a smaller share than `threshold` is read. */
#define DEFAULT_NARROWING_THRESHOLD 0.9
bool narrow_loads(Module *module, double threshold);
/* All the code and declarations that nothing observable depends on. */
bool remove_all_that_is_dead(Module *module);

/* HLSL legalization: the recipe, and its own parts */
void legalize_module(Module *module);
bool complete_short_calls(Module *module); /* before the verifier */
bool hint_loops_that_choose(Function *function);
bool fix_pointer_types(Function *function);
bool load_addressed_resources(Function *function);
bool isolate_indexed_resources(Function *function);
bool trace_resources(Module *module);
bool flatten_descriptor_arrays(Module *module);
bool make_offsets_constant(Function *function);
bool place_interlock(Function *function);

#endif
