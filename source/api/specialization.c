#include "api/specialization.h"

#include "api/scalar_text.h"
#include "pass/pass.h"
#include "pass/specialize/specialize.h"
#include "pipeline/recipes.h"

#include <stdlib.h>

enum { MAX_LISTED_CONSTANTS = 500 };

typedef struct Assigner {
    Module *module;
    SpecConstants constants;
    Text complaint;
} Assigner;

static Assigner begin_assigning(Module *module) {
    return (Assigner){module, list_spec_constants(module), new_text(module->arena)};
}

static void append_constant(Text *text, const Module *module, const SpecConstant *constant) {
    const char *name = name_of(module, constant->id);
    append_text(text, "%u ", constant->spec_id);
    if (name && *name) {
        append_escaped(text, name, ESCAPE_TERMINAL);
        append_text(text, " ");
    }
    append_text(text, "(");
    append_scalar(text, type_of(module, constant->id), spec_constant_width(module, constant->id),
                  constant->default_bits);
    append_text(text, ")");
}

static int compare_spec_ids(const void *a, const void *b) {
    uint32_t first = ((const SpecConstant *)a)->spec_id, second = ((const SpecConstant *)b)->spec_id;
    return (first > second) - (first < second);
}

static void append_constant_list(Assigner *assigner) {
    if (assigner->constants.count)
        qsort(assigner->constants.items, assigner->constants.count, sizeof(SpecConstant), compare_spec_ids);
    Text *text = &assigner->complaint;
    uint32_t count = 0;
    FOR_EACH (SpecConstant, constant, assigner->constants) {
        if (!constant.has_spec_id || ++count > MAX_LISTED_CONSTANTS) continue;
        append_text(text, "%s\n", count == 1 ? "; the module's specialization constants are:" : "");
        append_constant(text, assigner->module, &constant);
    }
    if (count > MAX_LISTED_CONSTANTS) append_text(text, "\nand %u more", count - MAX_LISTED_CONSTANTS);
    if (!count) append_text(text, "; the module has no specialization constants");
}

/* The functions that answer false have left a complaint. */
static bool assign_bits(Assigner *assigner, SpecConstant *constant, uint64_t bits) {
    constant->is_chosen = true;
    if (set_default_bits(assigner->module, constant, bits)) return true;
    append_text(&assigner->complaint, "constant ");
    append_constant(&assigner->complaint, assigner->module, constant);
    append_text(&assigner->complaint,
                " is the size of an array or of the workgroup, so it must be at least 1");
    return false;
}

static bool assign_text(Assigner *assigner, uint32_t spec_id, const char *value) {
    const Module *module = assigner->module;
    for (uint32_t i = 0; i < assigner->constants.count; i++) {
        SpecConstant *constant = &assigner->constants.items[i];
        uint64_t bits;
        if (!constant->has_spec_id || constant->spec_id != spec_id) continue;
        if (!parse_scalar(value, type_of(module, constant->id), spec_constant_width(module, constant->id),
                          &bits)) {
            append_text(&assigner->complaint, "the value '%.100s' does not fit constant ", value);
            append_constant(&assigner->complaint, module, constant);
            return false;
        }
        if (!assign_bits(assigner, constant, bits)) return false;
    }
    return true;
}

/* ---- --specialize ---- */

static bool find_spec_id(Assigner *assigner, const char *key, uint32_t *spec_id) {
    const char *rest = key;
    uint32_t number = 0;
    bool is_number = scan_number(&rest, &number) && !*rest, is_found = false;
    FOR_EACH (SpecConstant, constant, assigner->constants) {
        const char *name = is_number ? NULL : name_of(assigner->module, constant.id);
        if (!constant.has_spec_id ||
            (is_number ? constant.spec_id != number : !name || strcmp(name, key) != 0))
            continue;
        if (is_found && *spec_id != constant.spec_id) {
            append_text(&assigner->complaint, "several constants are named '%.100s', so give an id", key);
            return false;
        }
        *spec_id = constant.spec_id;
        is_found = true;
    }
    if (!is_found)
        append_text(&assigner->complaint, "no specialization constant has the %s '%.100s'",
                    is_number ? "id" : "name", key);
    return is_found;
}

static bool assign_all(Assigner *assigner, const Options *options) {
    FOR_EACH (Assignment, assignment, options->assignments) {
        uint32_t spec_id = 0;
        if (!find_spec_id(assigner, assignment.key, &spec_id) ||
            !assign_text(assigner, spec_id, assignment.value))
            return false;
    }
    return true;
}

static void take_assignment(Options *options, const Flag *flag, const char *value) {
    const char *sign = strrchr(value, '=');
    if (!sign || sign == value || !sign[1]) refuse_value(options, flag, value, "ID=VALUE or NAME=VALUE");
    Assignment assignment = {keep_string(options, value, (size_t)(sign - value)),
                             keep_string(options, sign + 1, strlen(sign + 1))};
    PUSH(options->arena, options->assignments, assignment);
    options->sets_constants = true;
}

/* ---- A variant's data ---- */

static uint64_t read_bits(const void *data, size_t size) {
    union {
        uint8_t one;
        uint16_t two;
        uint32_t four;
        uint64_t eight;
    } value = {.eight = 0};
    memcpy(&value, data, size);
    return size == 1 ? value.one : size == 2 ? value.two : size == 4 ? value.four : value.eight;
}

static bool lies_in_data(const hone_specialization_info *info, const hone_specialization_entry *entry) {
    return entry->offset <= info->data_size && entry->size <= info->data_size - entry->offset;
}

static bool assign_entry(Assigner *assigner, SpecConstant *constant, const hone_specialization_info *info,
                         const hone_specialization_entry *entry) {
    /* A bool is a VkBool32 in Vulkan, and one byte in OpenCL. */
    bool is_bool = type_of(assigner->module, constant->id)->kind == TYPE_BOOL;
    size_t size = !is_bool           ? spec_constant_width(assigner->module, constant->id) / 8
                  : entry->size == 1 ? 1
                                     : 4;
    if (entry->size != size || size > sizeof(uint64_t)) {
        append_text(&assigner->complaint, "a value of %u bytes does not fit constant ",
                    (uint32_t)entry->size);
        append_constant(&assigner->complaint, assigner->module, constant);
        return false;
    }
    if (!lies_in_data(info, entry)) {
        append_text(&assigner->complaint, "the value of constant %u lies outside the data",
                    entry->constant_id);
        return false;
    }
    return assign_bits(assigner, constant, read_bits((const char *)info->data + entry->offset, size));
}

static bool assign_data(Assigner *assigner, const hone_specialization_info *info) {
    for (uint32_t i = 0; i < assigner->constants.count; i++) {
        SpecConstant *constant = &assigner->constants.items[i];
        for (uint32_t j = 0; constant->has_spec_id && j < info->entry_count; j++)
            if (info->entries[j].constant_id == constant->spec_id &&
                !assign_entry(assigner, constant, info, &info->entries[j]))
                return false;
    }
    return true;
}

/* Changes the defaults, and chooses the constants that got a value. */
static SpecConstants assign_values(hone_optimizer *optimizer, const Options *options, Module *module) {
    Assigner assigner = begin_assigning(module);
    if (!assign_all(&assigner, options) || (options->variant && !assign_data(&assigner, options->variant))) {
        append_constant_list(&assigner);
        fail_at_length(optimizer, text_string(&assigner.complaint));
    }
    return assigner.constants;
}

void apply_specialization(hone_optimizer *optimizer, const Options *options, Module *module) {
    Frame frame = open_frame(module, NULL, "specialize");
    SpecConstants constants = assign_values(optimizer, options, module);
    for (uint32_t i = 0; options->variant && options->freezes_all && i < constants.count; i++)
        constants.items[i].is_chosen = true;
    close_frame(&frame, options->leaves_variant_open || specialize_constants(module, constants));
}

/* Nobody asked for the interface to change, so what has become unused stays. */
bool fold_specialized_code(Module *module) {
    Settings *settings = &module->settings, asked = *settings;
    settings->preserve_bindings = settings->preserve_interface = settings->preserve_spec_constants = true;
    FOR_EACH_FUNCTION (function, module) simplify_function(function);
    RUN_MODULE_PASS(module, remove_dead_functions);
    RUN_MODULE_PASS(module, remove_dead_declarations);
    *settings = asked;
    return true;
}

/* ---- spirv-opt's flags ---- */

typedef struct NewDefault {
    uint32_t spec_id;
    const char *value;
} NewDefault;

/* As in spirv-opt, an id that the module lacks is ignored, so that one line can serve many modules. */
static bool set_defaults(Module *module, const Step *step) {
    const NewDefault *defaults = step->data;
    Assigner assigner = begin_assigning(module);
    for (uint32_t i = 0; i < step->numbers[0]; i++)
        if (!assign_text(&assigner, defaults[i].spec_id, defaults[i].value))
            fail(module->context, FAILURE_INVALID, "%s: %s", step->name, text_string(&assigner.complaint));
    return true;
}

static void take_defaults(Options *options, const Flag *flag, const char *value) {
    static const char SPACES[] = " \t\r\n", EXPECTED[] = "\"ID:VALUE ...\", with each id once";
    VECTOR(NewDefault) defaults = {0};
    for (const char *next = value + strspn(value, SPACES); *next; next += strspn(next, SPACES)) {
        uint32_t spec_id = 0;
        size_t length = scan_number(&next, &spec_id) && *next++ == ':' ? strcspn(next, SPACES) : 0;
        if (!length) refuse_value(options, flag, value, EXPECTED);
        FOR_EACH (NewDefault, earlier, defaults)
            if (earlier.spec_id == spec_id) refuse_value(options, flag, value, EXPECTED);
        NewDefault added = {spec_id, keep_string(options, next, length)};
        PUSH(options->arena, defaults, added);
        next += length;
    }
    add_step(options, (Step){flag->name, .module_action = set_defaults, .numbers = {defaults.count},
                             .data = defaults.items});
    options->sets_constants = true;
}

static void take_freeze(Options *options, const Flag *flag, const char *value) {
    (void)value;
    add_step(options, (Step){flag->name, .module_pass = freeze_spec_constants});
    options->sets_constants = options->freezes_all = true;
}

const Flag SPECIALIZATION_FLAGS[] = {
    {"--specialize", .take = take_assignment, .value = VALUE_REQUIRED},
    {"--set-spec-const-default-value", .take = take_defaults, .value = VALUE_REQUIRED},
    {"--freeze-spec-const", .take = take_freeze},

    {0}};

/* ---- The values by which a profile's line is chosen ---- */

ConstantValues list_constant_values(hone_optimizer *optimizer, const Options *options, Module *module) {
    optimizer->blame = HONE_INVALID_ARGUMENT;
    SpecConstants before = assign_values(optimizer, options, module);
    FOR_EACH (Step, step, options->steps) {
        if (step.module_pass == freeze_spec_constants) break;
        if (step.module_action == set_defaults) set_defaults(module, &step);
    }
    optimizer->blame = HONE_INVALID_MODULE;
    SpecConstants after = list_spec_constants(module);
    ConstantValues values = {0};
    for (uint32_t i = 0; i < before.count; i++) {
        SpecConstant constant = before.items[i];
        const Type *type = type_of(module, constant.id);
        ConstantValue value = {constant.default_bits,
                               after.items[i].default_bits,
                               constant.spec_id,
                               spec_constant_width(module, constant.id),
                               .is_bool = type->kind == TYPE_BOOL,
                               .is_integer = type->kind == TYPE_INT,
                               .is_frozen = constant.is_chosen};
        if (constant.has_spec_id) PUSH(module->arena, values, value);
    }
    return values;
}

uint64_t value_in_variant(const ConstantValue *constant, const hone_specialization_info *info) {
    uint64_t bits = constant->bits;
    for (uint32_t i = 0; !constant->is_frozen && i < info->entry_count; i++) {
        hone_specialization_entry entry = info->entries[i];
        if (entry.constant_id == constant->spec_id && entry.size <= sizeof bits && lies_in_data(info, &entry))
            bits = read_bits((const char *)info->data + entry.offset, entry.size);
    }
    return constant->is_bool ? bits != 0 : bits;
}
