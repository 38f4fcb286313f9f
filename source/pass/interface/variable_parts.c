#include "pass/interface/variable_parts.h"

#include "support/text.h"

InstId add_part_variable(Module *module, InstId whole, TypeId pointee, InstId initializer) {
    uint32_t storage = variable_storage(module, whole);
    TypeId pointer = pointer_type(module, storage, pointee);
    InstId part = add_global(
        module, &(InstForm){OpVariable, pointer, &initializer, initializer != NO_INST, &storage, 1});
    inst_at(module, part)->annotations = inst_at(module, whole)->annotations;
    filter_annotations(module, part, is_decoration, NULL);
    return inherit_decorations(module, part, whole, AS_SAME_OPERATION);
}

void name_after(Module *module, InstId part, InstId whole, const char *suffix_format, ...) {
    if (!name_of(module, whole)) return;
    Text name = new_text(module->scratch);
    append_text(&name, "%s", name_of(module, whole));
    va_list arguments;
    va_start(arguments, suffix_format);
    append_text_list(&name, suffix_format, arguments);
    va_end(arguments);

    size_t length = strlen(text_string(&name));
    uint32_t count = (uint32_t)(length / sizeof(uint32_t) + 1);
    if (count > UINT16_MAX - 2) return; /* no instruction could hold it */
    uint32_t *words = memcpy(NEW_ZEROED(module->scratch, uint32_t, count), text_string(&name), length);
    filter_annotations(module, part, is_decoration, NULL);
    attach_annotation(module, part, new_inst(module, &(InstForm){OpName, NO_TYPE, NULL, 1, words, count}));
}
