/* Loads and writes every instruction and every enumerant of the grammar.
 *
 * SPIRV-Tools' parser says which words are ids. With those numbered by first mention, the output must equal
 * the input. The input's ids are large, so one that we take for a literal shows, and the other way round.
 */
#include "unit/fixture.h"

#include "binary/binary.h"

enum { MAIN = 500, LABEL, IMPORT, VOID, ACTION, UINT, RESULT, CONSTANT, CONSTANTS = 3, BOUND = 600 };

typedef enum Place { PLACE_EXTENSIONS, PLACE_MODES, PLACE_GLOBALS, PLACE_BLOCK, PLACE_OWN_TEST } Place;

static Place place_of(Opcode opcode) {
    switch (opcode) {
    /* The frame below holds these. */
    case OpMemoryModel:
    case OpEntryPoint:
    case OpExtInstImport:
    case OpExtInst:
    case OpFunction:
    case OpFunctionEnd:
    case OpLabel:
    case OpTypeVoid:
    case OpSpecConstant:
    /* These are not kept as they come, or need others around them: see loader.c and writer.c. */
    case OpNop:
    case OpFunctionParameter:
    case OpExtInstWithForwardRefsKHR:
    case OpDecorationGroup:
    case OpGroupDecorate:
    case OpGroupMemberDecorate:
    case OpTypeForwardPointer:
    case OpTypeStructContinuedINTEL:
    case OpConstantCompositeContinuedINTEL:
    case OpSpecConstantCompositeContinuedINTEL:
    case OpPhi:
    case OpLoopMerge:
    case OpSelectionMerge:
    case OpBranch:
    case OpBranchConditional:
    case OpSwitch:
    case OpNoLine:
    case DebugNoLine:
    case DebugNoScope:
    case ClDebugNoScope:
    case DebugDeclare:
    case ClDebugDeclare: return PLACE_OWN_TEST;

    case OpCapability:
    case OpExtension:
    case OpConditionalCapabilityINTEL:
    case OpConditionalExtensionINTEL: return PLACE_EXTENSIONS;
    case OpUndef: return PLACE_GLOBALS;
    case OpLine:
    case DebugLine:
    case DebugScope:
    case ClDebugScope:
    case DebugValue:
    case ClDebugValue:
    case DebugFunctionDefinition: return PLACE_BLOCK;
    default:
        if (has_trait(opcode, TRAIT_DECLARES_TYPE | TRAIT_DECLARES_CONSTANT | TRAIT_DECLARES_SPEC_CONSTANT |
                                  TRAIT_DEBUG_INFO) ||
            opcode == OpGraphConstantARM)
            return PLACE_GLOBALS;
        return has_trait(opcode, TRAIT_NEVER_IN_BLOCK) ? PLACE_MODES : PLACE_BLOCK;
    }
}

static void put(WordVector *words, uint32_t word) { PUSH(&context.arena, *words, word); }

static void put_inst(WordVector *words, Opcode opcode, const uint32_t *operands, size_t count) {
    put(words, ((uint32_t)count + 1) << 16 | OPCODE_INFO[opcode].number);
    for (size_t i = 0; i < count; i++) put(words, operands[i]);
}
#define PUT(words, opcode, ...)                                                                              \
    put_inst(words, opcode, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

/* Which instruction to make: `letter` is the enumeration that takes `enumerant`, and `literal` is for all
 * else. */
typedef struct Sample {
    Opcode opcode;
    char letter;
    uint32_t enumerant, literal;
} Sample;

static uint32_t literal_for(Sample sample, char letter) {
    if (letter == sample.letter) return sample.enumerant;
    if (letter == 's') return 'a' | 'b' << 8;
    if (letter == 'o') return OPCODE_INFO[OpVectorShuffle].number;
    if (letter == 'l') return sample.literal;
    const EnumerationInfo *enumeration = &ENUMERATION_INFO[letter - 'A'];
    return ENUMERANT_INFO[enumeration->first + !enumeration->is_mask].value;
}

/* With every optional operand, and a repeated one once. */
static void put_sample(WordVector *words, Sample sample) {
    const OpcodeInfo *info = &OPCODE_INFO[sample.opcode];
    WordVector operands = {0};
    if (info->traits & TRAIT_HAS_TYPE) put(&operands, UINT);
    if (info->traits & TRAIT_HAS_RESULT) put(&operands, RESULT);
    if (info->set) {
        put(&operands, IMPORT);
        put(&operands, info->number);
    }
    OperandWalk walk = walk_operands(sample.opcode);
    for (WordKind kind; (kind = walk_next(&walk)) != WORD_NONE;) {
        bool takes_types = has_trait(sample.opcode, TRAIT_DECLARES_TYPE);
        put(&operands, kind == WORD_LITERAL ? literal_for(sample, walk.letter)
                       : takes_types        ? UINT
                                            : CONSTANT + operands.count % CONSTANTS);
        if (kind == WORD_LITERAL) assert_true(walk_literal(&walk, LAST(operands)));
        if (sample.opcode == OpConstant) break; /* its type says how many words it has */
        const char *rest = *walk.nested ? walk.nested : walk.own;
        if (rest[0] == walk.letter && rest[1] == '*' && operands.count >= 3u + info->least_words - 1) break;
    }
    put_inst(words, info->set ? OpExtInst : sample.opcode, operands.items, operands.count);
}

static void put_import(WordVector *words, const char *name) {
    uint32_t operands[16] = {IMPORT};
    const char *whole = format_text("%s%s", name, name[strlen(name) - 1] == '.' ? "100" : "");
    memcpy(operands + 1, whole, strlen(whole) + 1);
    put_inst(words, OpExtInstImport, operands, 2 + strlen(whole) / 4);
}

static bool is_graph_part(Opcode opcode) { return opcode >= OpGraphEntryPointARM && opcode <= OpGraphEndARM; }

static WordVector module_around(Sample sample) {
    static const uint32_t HEADER[] = {SPIRV_MAGIC, SPIRV_VERSION(1, 6), 0, BOUND, 0};
    Place place = is_graph_part(sample.opcode) ? PLACE_OWN_TEST : place_of(sample.opcode);
    WordVector words = {0};
    for (size_t i = 0; i < COUNT_OF(HEADER); i++) put(&words, HEADER[i]);
    PUT(&words, OpCapability, is_graph_part(sample.opcode) ? CapabilityGraphARM : CapabilityShader);
    if (place == PLACE_EXTENSIONS) put_sample(&words, sample);
    if (OPCODE_INFO[sample.opcode].set) put_import(&words, SET_INFO[OPCODE_INFO[sample.opcode].set].name);
    PUT(&words, OpMemoryModel, AddressingModelLogical, MemoryModelGLSL450);
    if (sample.opcode == OpSamplerImageAddressingModeNV) put_sample(&words, sample);
    PUT(&words, OpEntryPoint, ExecutionModelGLCompute, MAIN, 'm');
    if (place == PLACE_MODES && sample.opcode != OpSamplerImageAddressingModeNV) put_sample(&words, sample);
    PUT(&words, OpTypeVoid, VOID);
    PUT(&words, OpTypeFunction, ACTION, VOID);
    PUT(&words, OpTypeInt, UINT, 32, 0);
    for (uint32_t i = 0; i < CONSTANTS; i++) PUT(&words, OpSpecConstant, UINT, CONSTANT + i, i);
    if (place == PLACE_GLOBALS) put_sample(&words, sample);
    PUT(&words, OpFunction, VOID, MAIN, 0, ACTION);
    PUT(&words, OpLabel, LABEL);
    if (place == PLACE_BLOCK) put_sample(&words, sample);
    if (!is_terminator(sample.opcode)) put_inst(&words, OpReturn, NULL, 0);
    put_inst(&words, OpFunctionEnd, NULL, 0);
    if (is_graph_part(sample.opcode)) put_sample(&words, sample);
    return words;
}

/* Without the header. Empty if the parser refuses the module. */
static WordVector renumbered(WordVector words) {
    ToolsAnswer ids = ask_tools_about(TOOLS_FIND_IDS, words.items, words.count * sizeof(uint32_t));
    WordVector result = {0};
    if (!ids.succeeded) return result;
    for (uint32_t i = SPIRV_HEADER_WORDS; i < words.count; i++) put(&result, words.items[i]);
    const uint32_t *positions = ids.data;
    uint32_t numbers[BOUND] = {0}, bound = 0;
    for (size_t i = 0; i < ids.size / sizeof *positions; i++) {
        uint32_t *word = &result.items[positions[i] - SPIRV_HEADER_WORDS];
        assert_true(*word < BOUND);
        if (!numbers[*word]) numbers[*word] = ++bound;
        *word = numbers[*word];
    }
    return result;
}

/* What grammar/core_grammar.py adds to the pinned headers, which the pinned parser does not know either. */
static bool is_newer_than_parser(Sample sample) {
    enum { DECODE_VECTOR_FUNC = 4 };
    switch (sample.opcode) {
    case OpBitcastExtractEXT:
    case OpImageGatherQCOM:
    case OpCooperativeMatrixGetCoordinateEXT:
    case OpPredicatedLoadINTEL:
    case OpPredicatedStoreINTEL:
    case OpHitObjectRecordFromQueryEXT: return true;
    case OpDecorateId: return sample.enumerant == DecorationCooperativeMatrixTransposeEXT;
    case OpExecutionModeId:
        return sample.enumerant == ExecutionModeSubgroupSizeHalfQCOM ||
               sample.enumerant == ExecutionModeSubgroupSizeFullQCOM ||
               sample.enumerant == ExecutionModeOpacityMicromapIdKHR;
    case OpCooperativeMatrixLoadTensorNV: return sample.enumerant == DECODE_VECTOR_FUNC;
    default: return false;
    }
}

/* Without a parser: each word comes back as it was, or was an id and has a small number now. */
static void assert_words_survive(Sample sample) {
    sample.literal = 1;
    WordVector input = module_around(sample), output = write_module(load_words(input));
    assert_int_equal(output.count, input.count);
    for (uint32_t i = SPIRV_HEADER_WORDS; i < input.count; i++)
        if (input.items[i] >= MAIN && input.items[i] < BOUND)
            assert_in_range(output.items[i], 1, MAIN - 1);
        else
            assert_int_equal(output.items[i], input.items[i]);
    context_reset(&context);
}

/* Our grammar does not list the plain enumerations, so this looks for a literal that all of them take. */
static void assert_round_trip(Sample sample) {
    static const uint32_t LITERALS[] = {1, 0, 2, 4214};
    if (is_newer_than_parser(sample)) {
        assert_words_survive(sample);
        return;
    }
    WordVector input = {0}, due = {0};
    for (size_t i = 0; i < COUNT_OF(LITERALS) && !due.count; i++) {
        sample.literal = LITERALS[i];
        input = module_around(sample);
        due = renumbered(input);
    }
    WordVector got = due.count ? renumbered(write_module(load_words(input))) : due;
    if (!due.count || got.count != due.count ||
        memcmp(got.items, due.items, due.count * sizeof(uint32_t)) != 0)
        fail_msg("%s with enumerant %u %s", opcode_name(sample.opcode), sample.enumerant,
                 due.count ? "has changed" : "cannot be parsed");
    context_reset(&context);
}

static void every_instruction_comes_back(void) {
    for (Opcode opcode = OpNop; opcode < OPCODE_COUNT; opcode++)
        if (place_of(opcode) != PLACE_OWN_TEST) assert_round_trip((Sample){.opcode = opcode});
}

static void every_enumerant_comes_back(void) {
    static const Opcode HOSTS[] = {
        OpImageRead,    OpLoad, OpExecutionModeId, OpDecorateId, OpCooperativeMatrixLoadTensorNV,
        OpTensorReadARM};
    for (size_t host = 0; host < COUNT_OF(HOSTS); host++) {
        const char *signature = OPCODE_INFO[HOSTS[host]].signature;
        char letter = signature[strlen(signature) - 1];
        const EnumerationInfo *enumeration = &ENUMERATION_INFO[letter - 'A'];
        for (uint32_t i = 0; i < enumeration->count; i++) {
            uint32_t value = ENUMERANT_INFO[enumeration->first + i].value;
            /* SPIRV-Tools 2026.2 cannot parse this one's operand. */
            if (HOSTS[host] == OpDecorateId && value == DecorationInitModeALTERA) continue;
            assert_round_trip((Sample){HOSTS[host], letter, value, 0});
        }
    }
}

TEST_GROUP(every_instruction, UNIT_TEST(every_instruction_comes_back), UNIT_TEST(every_enumerant_comes_back))
