/* Look-ups in the generated tables, and the operand decoder. grammar.h explains the signatures. */
#include "grammar/grammar.h"

#include "support/compiler.h"

#include <string.h>

Opcode extended_opcode(InstructionSet set, uint32_t number) {
    /* Numbers ascend with few gaps, so the search starts at the last place that the number could have. */
    uint32_t first = SET_INFO[set].first, last = SET_INFO[set].last;
    uint32_t candidate = number < last - first ? first + number : last;
    while (candidate > first && OPCODE_INFO[candidate].number > number) candidate--;
    return OPCODE_INFO[candidate].number == number ? (Opcode)candidate : OPCODE_COUNT;
}

InstructionSet instruction_set_named(const char *name) {
    for (uint32_t set = SET_CORE + 1; set < SET_COUNT; set++) {
        size_t length = strlen(SET_INFO[set].name);
        bool takes_version = SET_INFO[set].name[length - 1] == '.';
        if (strncmp(name, SET_INFO[set].name, length + !takes_version) == 0) return (InstructionSet)set;
    }
    return SET_COUNT;
}

static const char *enumerant_signature(const EnumerationInfo *enumeration, uint32_t value) {
    uint32_t low = enumeration->first, high = low + enumeration->count;
    /* The common values are small, and have few gaps below them. */
    if (value < enumeration->count) {
        high = low + value;
        while (high > low && ENUMERANT_INFO[high].value > value) high--;
        low = high;
    }
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (ENUMERANT_INFO[middle].value <= value)
            low = middle;
        else
            high = middle;
    }
    return ENUMERANT_INFO[low].value == value ? ENUMERANT_INFO[low].signature : NULL;
}

/* Any zero byte does, whatever pads the word after it. */
static bool ends_string(uint32_t word) { return (word - 0x01010101) & ~word & 0x80808080; }

uint32_t string_length(const uint32_t *words, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (ends_string(words[i])) return i + 1;
    return 0;
}

static ALWAYS_INLINE bool is_plain_enumerant(char letter, const uint32_t *words, size_t count) {
    const char *rest = enumerant_signature(&ENUMERATION_INFO[letter - 'A'], words[0]);
    return rest && (count == 1 ? !rest[0] : count == 2 && rest[0] == 'l' && !rest[1]);
}

bool is_plain_decoration(const uint32_t *words, uint32_t count) {
    return count && is_plain_enumerant(OPCODE_INFO[OpDecorate].signature[1], words, count);
}

bool is_literal_tail(Opcode opcode, const uint32_t *words, uint32_t count) {
    const uint32_t *end = words + count;
    const char *letter = OPCODE_INFO[opcode].signature + OPCODE_INFO[opcode].leading_ids;
    for (; *letter && words != end; letter++) {
        if (*letter == 'l') {
            words++;
        } else if (*letter == 's') {
            while (!ends_string(*words++))
                if (words == end) return false;
        } else if (*letter >= 'A' && *letter <= 'Z' && !letter[1] &&
                   !ENUMERATION_INFO[*letter - 'A'].is_mask) {
            return is_plain_enumerant(*letter, words, (size_t)(end - words));
        } else if (*letter != '?') {
            return false;
        }
    }
    return words == end && (!*letter || *letter == '?');
}

WordKind walk_next(OperandWalk *walk) {
    if (walk->in_string) return WORD_LITERAL;
    while (!*walk->nested && walk->mask_bits) {
        walk->nested = enumerant_signature(walk->of_mask, walk->mask_bits & (0 - walk->mask_bits));
        walk->mask_bits &= walk->mask_bits - 1;
    }
    const char **rest = *walk->nested ? &walk->nested : &walk->own;
    if (**rest == '?') {
        walk->is_optional = true;
        ++*rest;
    }
    if (!**rest) return WORD_NONE;
    walk->letter = **rest;
    if ((*rest)[1] != '*') ++*rest;
    return walk->letter == 'i' ? WORD_ID : WORD_LITERAL;
}

static bool walk_enumerant(OperandWalk *walk, const EnumerationInfo *enumeration, uint32_t word) {
    if (!enumeration->is_mask) {
        const char *signature = enumerant_signature(enumeration, word);
        if (signature) walk->nested = signature;
        return signature != NULL;
    }
    for (uint32_t bits = word; bits; bits &= bits - 1)
        if (!enumerant_signature(enumeration, bits & (0 - bits))) return false;
    walk->of_mask = enumeration;
    walk->mask_bits = word;
    return true;
}

bool walk_literal(OperandWalk *walk, uint32_t word) {
    switch (walk->letter) {
    case 'l': return true;
    case 's': walk->in_string = !ends_string(word); return true;
    case 'o':
        if (core_opcode(word) == OPCODE_COUNT) return false;
        walk->own = OPCODE_INFO[core_opcode(word)].signature;
        return true;
    default: return walk_enumerant(walk, &ENUMERATION_INFO[walk->letter - 'A'], word);
    }
}

bool walk_may_end(OperandWalk *walk) {
    if (walk->in_string) return false;
    /* The operands of an enumerant are required even where the enumerant itself is optional. */
    for (uint32_t bits = walk->mask_bits; bits; bits &= bits - 1)
        if (*enumerant_signature(walk->of_mask, bits & (0 - bits))) return false;
    if (*walk->nested && *walk->nested != '?' && walk->nested[1] != '*') return false;
    return walk_next(walk) == WORD_NONE || walk->is_optional;
}
