/* Reads all that stands outside functions. */
#include "binary/loader.h"

bool load_location(Loader *loader) {
    switch (loader->raw.opcode) {
    case OpLine:
    case DebugLine: loader->location.line = decode_inst(loader); return true;
    case DebugScope:
    case ClDebugScope: loader->location.scope = decode_inst(loader); return true;
    case OpNoLine:
    case DebugNoLine: loader->location.line = NO_INST; break;
    case DebugNoScope:
    case ClDebugNoScope: loader->location.scope = NO_INST; break;
    case OpNop: break;
    default: return false;
    }
    if (loader->raw.result) decode_inst(loader); /* so that its id counts as defined */
    return true;
}

static void enter_stage(Loader *loader, Stage stage) {
    if (loader->stage > stage) refuse(loader, FAILURE_INVALID, "it comes too late in the module");
    if (loader->stage <= STAGE_ANNOTATIONS && stage > STAGE_ANNOTATIONS) attach_pending_annotations(loader);
    loader->stage = stage;
}

static InstId load_into(Loader *loader, Section section) {
    InstId id = decode_inst(loader);
    PUSH(loader->module->arena, loader->module->sections[section], id);
    return id;
}

static void load_import(Loader *loader) {
    Module *module = loader->module;
    InstId id = decode_inst(loader);
    const char *name = literal_string(module, id, 0);
    InstructionSet set = instruction_set_named(name);
    if (set == SET_COUNT) {
        if (strncmp(name, "NonSemantic.", strlen("NonSemantic.")) != 0)
            refuse(loader, FAILURE_UNSUPPORTED, "the instruction set of %%%u is not known",
                   loader->raw.result);
        PUSH(module->arena, module->sections[SECTION_IMPORTS], id);
    } else if (!module->imports[set]) {
        module->imports[set] = id;
    } else if (strcmp(name, literal_string(module, module->imports[set], 0)) == 0) {
        replace_inst(module, id, module->imports[set]);
    } else {
        refuse(loader, FAILURE_UNSUPPORTED, "two versions of %s are imported", SET_INFO[set].name);
    }
}

static void load_capability(Loader *loader) {
    Module *module = loader->module;
    uint32_t capability = literal(module, load_into(loader, SECTION_CAPABILITIES), 0);
    if (capability < 64) module->low_capabilities |= UINT64_C(1) << capability;
}

static void load_memory_model(Loader *loader) {
    Module *module = loader->module;
    InstId id = load_into(loader, SECTION_MEMORY_MODEL);
    module->addressing_model = literal(module, id, 0);
    module->memory_model = literal(module, id, 1);
    /* Many capabilities imply Shader, but only OpenCL's memory model does without it. */
    module->is_structured =
        module->memory_model != MemoryModelOpenCL || has_capability(module, CapabilityShader);
}

static void load_annotation(Loader *loader) {
    const RawInst *raw = &loader->raw;
    uint16_t flag = raw->opcode == OpDecorate && raw->count == 2 ? decoration_flag(raw->words[1]) : 0;
    if (flag)
        inst_at(loader->module, mention(loader, raw->words[0]))->flags |= flag;
    else
        PUSH(loader->module->scratch, loader->annotations, decode_inst(loader));
}

static void annotate_member(Loader *loader, InstId target, uint32_t member, InstForm form) {
    Module *module = loader->module;
    uint32_t *literals = NEW_ARRAY(module->scratch, uint32_t, form.literal_count + 1);
    literals[0] = member;
    memcpy(literals + 1, form.literals, form.literal_count * sizeof(uint32_t));
    form.opcode = form.opcode == OpDecorate     ? OpMemberDecorate
                  : form.opcode == OpDecorateId ? OpMemberDecorateIdEXT
                                                : OpMemberDecorateString;
    form.literals = literals;
    form.literal_count++;
    InstId annotation = new_inst(module, &form);
    set_operand(module, annotation, 0, target);
    PUSH(module->scratch, loader->annotations, annotation);
}

/* Chains the decorations of each target as they come, so that many groups do not each search them all. */
static InstVector decorations_of(Loader *loader, InstId group) {
    Module *module = loader->module;
    if (!loader->last_decorations) loader->last_decorations = new_map(module);
    for (; loader->chained_count < loader->annotations.count; loader->chained_count++) {
        InstId annotation = loader->annotations.items[loader->chained_count],
               target = operand(module, annotation, 0);
        if (opcode_of(module, annotation) == OpName || annotates_member(opcode_of(module, annotation)))
            continue;
        inst_at(module, annotation)->previous = map_get(loader->last_decorations, target);
        map_set(loader->last_decorations, target, annotation);
    }
    InstVector backwards = {0}, decorations = {0};
    for (InstId id = map_get(loader->last_decorations, group); id; id = inst_at(module, id)->previous)
        PUSH(module->scratch, backwards, id);
    while (backwards.count) {
        InstId next = POP(backwards);
        PUSH(module->scratch, decorations, next);
    }
    return decorations;
}

/* Gives each target its own copy of the group's decorations. */
static void load_group_decoration(Loader *loader) {
    Module *module = loader->module;
    const RawInst *raw = &loader->raw;
    InstId group = mention(loader, raw->words[0]);
    uint32_t stride = raw->opcode == OpGroupMemberDecorate ? 2 : 1;
    if (opcode_of(module, group) != OpDecorationGroup || (raw->count - 1) % stride)
        refuse(loader, FAILURE_INVALID, "it needs a decoration group, then whole targets");
    InstVector decorations = decorations_of(loader, group);
    for (uint32_t bit = 0; bit < COUNT_OF(FLAG_DECORATIONS); bit++)
        if (inst_at(module, group)->flags >> bit & 1)
            PUSH(module->scratch, decorations,
                 new_inst(module, &(InstForm){OpDecorate, NO_TYPE, NULL, 1, &FLAG_DECORATIONS[bit], 1}));

    for (uint32_t i = 1; i < raw->count; i += stride) {
        InstId target = mention(loader, raw->words[i]);
        FOR_EACH (InstId, decoration, decorations) {
            uint16_t flag = decoration_flag(decoration_kind(module, decoration));
            if (stride == 2) {
                annotate_member(loader, target, raw->words[i + 1], form_of(module, decoration));
            } else if (flag) {
                inst_at(module, target)->flags |= flag;
            } else {
                PUSH(module->scratch, loader->annotations, copy_inst(module, decoration));
                set_operand(module, LAST(loader->annotations), 0, target);
            }
        }
    }
}

/* Last to first, so that each list keeps the order of the input. */
void attach_pending_annotations(Loader *loader) {
    Module *module = loader->module;
    while (loader->annotations.count) {
        InstId annotation = POP(loader->annotations);
        attach_annotation(module, operand(module, annotation, 0), annotation);
        if (!is_name(opcode_of(module, annotation)))
            module->has_invariants |= decoration_kind(module, annotation) == DecorationInvariant;
    }
}

static void load_forward_pointer(Loader *loader) {
    Module *module = loader->module;
    InstId pointer = mention(loader, loader->raw.words[0]);
    if (inst_at(module, pointer)->opcode != OpNop || inst_at(module, pointer)->replacement) return;
    rewrite_inst(module, pointer,
                 &(InstForm){OpTypeForwardPointer, NO_TYPE, NULL, 0, &loader->raw.words[1], 1});
    inst_at(module, pointer)->flags |= INST_FORWARD_POINTER;
    digest_type(module, pointer);
}

static bool names_type_at(Opcode opcode, uint32_t position) {
    if (opcode == OpTypeStruct || opcode == OpTypeFunction) return true;
    return position == 0 && has_trait(opcode, TRAIT_DECLARES_TYPE) && opcode != OpTypeTensorLayoutNV &&
           opcode != OpTypeTensorViewNV;
}

/* Operands come first, so no walk over types or constants can go round in a circle. */
static void check_operands_precede(Loader *loader, InstId id, uint32_t first) {
    const Module *module = loader->module;
    Opcode user = opcode_of(module, id);
    if (user == OpConstantFunctionPointerINTEL) return;
    for (uint32_t position = first; position < operand_count(module, id); position++) {
        InstId input = operand(module, id, position);
        Opcode opcode = opcode_of(module, input);
        uint32_t source_id = inst_at(module, input)->source_id;
        if (opcode == OpNop || input == id ||
            (opcode == OpTypeForwardPointer && !has_trait(user, TRAIT_DECLARES_TYPE)))
            refuse(loader, FAILURE_INVALID, "id %%%u is not defined before it", source_id);
        if (names_type_at(user, position) && !has_trait(opcode, TRAIT_DECLARES_TYPE) &&
            opcode != OpTypeForwardPointer)
            refuse(loader, FAILURE_INVALID, "%%%u is not a type", source_id);
    }
}

static bool has_identity(const Inst *inst) {
    switch (inst->opcode) {
    case OpTypeVoid: /* these may be declared only once, decorated or not */
    case OpTypeBool:
    case OpTypeInt:
    case OpTypeFloat:
    case OpTypeVector:
    case OpTypeMatrix:
    case OpTypeFunction: return false;
    case OpTypeStruct:
    case OpTypeArray:
    case OpTypeRuntimeArray:
    case OpTypeOpaque:
    case OpTypeNodePayloadArrayAMDX: return true;
    default:
        return inst->flags & (INST_DECORATED | INST_FORWARD_POINTER) ||
               (inst->opcode != OpUndef &&
                !has_trait((Opcode)inst->opcode, TRAIT_DECLARES_TYPE | TRAIT_DECLARES_CONSTANT));
    }
}

void declare_global(Loader *loader, InstId id) {
    Module *module = loader->module;
    loader->continued = id;
    InstId earlier = has_identity(inst_at(module, id)) ? id : intern_global(module, id);
    if (earlier != id) {
        replace_inst(module, id, earlier);
        return;
    }
    if (has_trait(opcode_of(module, id), TRAIT_DECLARES_TYPE)) digest_type(module, id);
    PUSH(module->arena, module->sections[SECTION_GLOBALS], id);
}

static void load_declaration(Loader *loader) {
    if (loader->raw.opcode != OpUndef || loader->stage != STAGE_FUNCTIONS) enter_stage(loader, STAGE_GLOBALS);
    InstId id = decode_inst(loader);
    check_operands_precede(loader, id, 0);
    declare_global(loader, id);
}

/* The IR has no limit on operands, so the pieces are joined; the writer cuts them again. */
static void load_continuation(Loader *loader, Opcode continued) {
    Module *module = loader->module;
    InstId whole = loader->continued;
    if (opcode_of(module, whole) != continued)
        refuse(loader, FAILURE_UNSUPPORTED, "it continues nothing that we can");
    const Inst *piece = inst_at(module, decode_inst(loader));
    Inst *inst = inst_at(module, whole);
    uint32_t known = inst->operand_count;
    if (loader->joined.items != inst->operands) {
        loader->joined = (InstVector){0};
        FOR_EACH_OPERAND (member, module, inst) PUSH(module->arena, loader->joined, member);
    }
    FOR_EACH_OPERAND (member, module, piece) PUSH(module->arena, loader->joined, member);
    if (!loader->joined.count) return;
    inst->operands = loader->joined.items;
    inst->operand_count = loader->joined.count;
    check_operands_precede(loader, whole, known);
    if (continued != OpTypeStruct) return;
    Type *type = &module->types.items[inst->declared_type];
    type->length = inst->operand_count;
    FOR_EACH_OPERAND (member, module, piece)
        type->holds |= type_at(module, declared_type(module, member))->holds;
}

static bool is_declaration(Opcode opcode) {
    return has_trait(opcode, TRAIT_DECLARES_TYPE | TRAIT_DECLARES_CONSTANT | TRAIT_DECLARES_SPEC_CONSTANT) ||
           is_variable(opcode) || opcode == OpUndef;
}

static bool is_other_global(Opcode opcode) {
    switch (opcode) {
    case OpExtInst:
    case OpExtInstWithForwardRefsKHR:
    case OpPoisonKHR:
    case OpGraphConstantARM:
    case OpAsmTargetINTEL:
    case OpAsmINTEL:
    case OpAliasDomainDeclINTEL:
    case OpAliasScopeDeclINTEL:
    case OpAliasScopeListDeclINTEL:
    case OpConditionalCopyObjectINTEL: return true;
    default: return has_trait(opcode, TRAIT_DEBUG_INFO);
    }
}

static void load_after_annotations(Loader *loader) {
    Opcode opcode = loader->raw.opcode;
    bool is_graph = opcode == OpGraphARM || opcode == OpGraphEntryPointARM;
    if (opcode == OpFunction) {
        enter_stage(loader, STAGE_FUNCTIONS);
        begin_function(loader);
    } else if (is_other_global(opcode) && loader->stage != STAGE_FUNCTIONS) {
        if (opcode < OpAliasDomainDeclINTEL || opcode > OpAliasScopeListDeclINTEL)
            enter_stage(loader, STAGE_GLOBALS);
        load_into(loader, SECTION_GLOBALS);
    } else if (is_other_global(opcode) || is_graph ||
               (loader->stage == STAGE_FUNCTIONS && has_capability(loader->module, CapabilityGraphARM))) {
        enter_stage(loader, STAGE_FUNCTIONS);
        load_into(loader, SECTION_TRAILER);
    } else {
        refuse(loader, FAILURE_INVALID, "it stands outside any function");
    }
}

/* SECTION_COUNT for an instruction that does not simply go into a section of the preamble. */
static Section preamble_section(Opcode opcode) {
    switch (opcode) {
    case OpCapability:
    case OpConditionalCapabilityINTEL: return SECTION_CAPABILITIES;
    case OpExtension:
    case OpConditionalExtensionINTEL: return SECTION_EXTENSIONS;
    case OpExtInstImport: return SECTION_IMPORTS;
    case OpMemoryModel:
    case OpSamplerImageAddressingModeNV: return SECTION_MEMORY_MODEL;
    case OpEntryPoint:
    case OpConditionalEntryPointINTEL: return SECTION_ENTRY_POINTS;
    case OpExecutionMode:
    case OpExecutionModeId: return SECTION_EXECUTION_MODES;
    case OpString:
    case OpSource:
    case OpSourceContinued:
    case OpSourceExtension: return SECTION_SOURCES;
    case OpModuleProcessed: return SECTION_PROCESSES;
    default: return SECTION_COUNT;
    }
}

static void load_preamble(Loader *loader, Section section) {
    enter_stage(loader, section < SECTION_SOURCES ? STAGE_PREAMBLE : STAGE_ANNOTATIONS);
    switch (loader->raw.opcode) {
    case OpCapability: load_capability(loader); break;
    case OpExtInstImport: load_import(loader); break;
    case OpMemoryModel: load_memory_model(loader); break;
    default: load_into(loader, section);
    }
}

void load_global(Loader *loader) {
    Opcode opcode = loader->raw.opcode;
    switch (opcode) {
    case OpName:
    case OpMemberName:
    case OpDecorate:
    case OpDecorateId:
    case OpDecorateString:
    case OpMemberDecorate:
    case OpMemberDecorateIdEXT:
    case OpMemberDecorateString:
        enter_stage(loader, STAGE_ANNOTATIONS);
        load_annotation(loader);
        break;
    case OpDecorationGroup: decode_inst(loader); break;
    case OpGroupDecorate:
    case OpGroupMemberDecorate:
        enter_stage(loader, STAGE_ANNOTATIONS);
        load_group_decoration(loader);
        break;
    case OpTypeForwardPointer:
        enter_stage(loader, STAGE_GLOBALS);
        load_forward_pointer(loader);
        break;
    case OpTypeStructContinuedINTEL: load_continuation(loader, OpTypeStruct); break;
    case OpConstantCompositeContinuedINTEL: load_continuation(loader, OpConstantComposite); break;
    case OpSpecConstantCompositeContinuedINTEL: load_continuation(loader, OpSpecConstantComposite); break;
    default:
        if (is_declaration(opcode))
            load_declaration(loader);
        else if (preamble_section(opcode) != SECTION_COUNT)
            load_preamble(loader, preamble_section(opcode));
        else if (!load_location(loader))
            load_after_annotations(loader);
    }
}
