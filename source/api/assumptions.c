#include "api/assumptions.h"

#include "analysis/range/assumptions.h"
#include "api/scalar_text.h"
#include "support/bits.h"

#include <inttypes.h>

enum { MAX_LISTED_MEMBERS = 500 };

static const char RANGE_SIGN[] = "..";

/* ---- The flags ---- */

void take_assumption(Options *options, const char *text) {
    const char *sign = strrchr(text, '=');
    if (!sign || sign == text || !sign[1])
        refuse_value(options, &ASSUMPTION_FLAGS[0], text, "NAME=VALUE or NAME=LOW..HIGH");
    Assignment assumption = {keep_string(options, text, (size_t)(sign - text)),
                             keep_string(options, sign + 1, strlen(sign + 1))};
    PUSH(options->arena, options->assumptions, assumption);
}

static void take_assume(Options *options, const Flag *flag, const char *value) {
    (void)flag;
    take_assumption(options, value);
}

const Flag ASSUMPTION_FLAGS[] = {{"--assume", .take = take_assume, .value = VALUE_REQUIRED}, {0}};

/* ---- Listing the members ---- */

static void append_member(Text *text, Module *module, const BlockMember *member) {
    append_member_place(text, module, member);
    Text name = new_text(module->scratch);
    if (append_member_name(&name, module, member)) {
        const char *block = name_of_block(module, member->variable);
        append_text(text, " ");
        append_escaped(text, block ? block : "", ESCAPE_TERMINAL);
        append_text(text, "%s%s", block ? "." : "", text_string(&name));
    }
    const Type *type = type_at(module, member->type);
    append_text(text, " (");
    if (type->kind == TYPE_MATRIX) append_text(text, "%u x ", type->length);
    if (type->kind == TYPE_MATRIX) type = type_at(module, type->element);
    if (type->lanes > 1) append_text(text, "%u x ", type->lanes);
    append_text(text, "%s%u)",
                type->scalar_kind == TYPE_FLOAT ? "float"
                : type->is_signed               ? "int"
                                                : "uint",
                type->width);
}

static bool holds_numbers(const Type *type) {
    return type->scalar_kind == TYPE_INT || type->scalar_kind == TYPE_FLOAT;
}

typedef struct Listing {
    Module *module;
    Text text;
    uint32_t visited;
} Listing;

/* The first element stands for its array. MAX_MEMBER_DEPTH bounds the recursion. */
static void list_members(Listing *listing, const BlockMember *whole) {
    Module *module = listing->module;
    const Type *type = type_at(module, whole->type);
    if (++listing->visited > MAX_LISTED_MEMBERS) return;
    if (holds_numbers(type)) {
        append_text(&listing->text, "\n");
        append_member(&listing->text, module, whole);
        return;
    }
    for (uint32_t i = 0; i < (is_array(type) ? 1 : type->length); i++) {
        BlockMember part = *whole;
        if (enter_member(module, &part, i)) list_members(listing, &part);
    }
}

static void append_member_list(Text *text, Module *module) {
    Listing listing = {module, new_text(module->scratch), 0};
    BlockMembers blocks = list_blocks(module);
    FOR_EACH (BlockMember, block, blocks) list_members(&listing, &block);
    if (!listing.text.bytes.count)
        append_text(text, "; the module has no push constants or uniform blocks that hold numbers");
    else
        append_text(text, "; the module's members are:%s%s", text_string(&listing.text),
                    listing.visited > MAX_LISTED_MEMBERS ? "\nand more" : "");
}

/* ---- Applying them ---- */

/* A block holds a bool as an integer. */
static bool parse_member_value(const char *text, const Type *scalar, uint64_t *bits) {
    return parse_scalar(text, scalar, scalar->width, bits) ||
           (scalar->kind == TYPE_INT && parse_scalar(text, &(Type){.kind = TYPE_BOOL}, 1, bits));
}

/* Returns what is wrong with the text, or null. */
static const char *parse_bounds(Module *module, const char *text, const Type *scalar, uint64_t *low,
                                uint64_t *high) {
    const char *sign = strstr(text, RANGE_SIGN);
    Text first = new_text(module->scratch);
    append_text(&first, "%.*s", (int)(sign ? (size_t)(sign - text) : strlen(text)), text);
    if (sign && scalar->kind != TYPE_INT) return "is a range, which needs an integer, and not";
    if (!parse_member_value(text_string(&first), scalar, low) ||
        !parse_member_value(sign ? sign + strlen(RANGE_SIGN) : text, scalar, high))
        return "does not fit";
    uint64_t bias = scalar->is_signed ? sign_bit(scalar->width) : 0;
    return (*low ^ bias) > (*high ^ bias) ? "is an empty range for" : NULL;
}

/* The functions that answer false have left a complaint. A vector has the value in every lane. */
static bool assume_of_member(Module *module, const BlockMember *member, Assignment given, Text *complaint) {
    const Type *type = type_at(module, member->type);
    if (!type->lanes || !holds_numbers(type)) {
        append_text(complaint, "'%.100s' is neither a number nor a vector", given.key);
        return false;
    }
    uint64_t low = 0, high = 0;
    const char *fault = parse_bounds(module, given.value, type_at(module, type->scalar), &low, &high);
    for (uint32_t lane = 0; !fault && lane < type->lanes; lane++) {
        BlockMember scalar = *member;
        if ((type->lanes > 1 && !enter_member(module, &scalar, lane)) ||
            !add_assumption(module, &scalar, low, high))
            fault = "cannot be placed in";
    }
    if (!fault) return true;
    append_text(complaint, "'%.100s' %s member ", given.value, fault);
    append_member(complaint, module, member);
    return false;
}

/* Several blocks may lie at one place, and then they all see the same bytes. */
static bool assume(Module *module, Assignment given, bool may_be_absent, Text *complaint) {
    BlockMembers members = find_members(module, given.key);
    bool is_place = is_member_place(given.key);
    if (!members.count && may_be_absent) {
        warn(module->context, "the loaded module has no member '%.100s', so nothing is assumed of it",
             given.key);
        return true;
    }
    if (!members.count) {
        append_text(complaint, "no member of a push constant or uniform block %s '%.100s'",
                    is_place ? "starts at" : "has the name", given.key);
        return false;
    }
    if (members.count > 1 && !is_place) {
        append_text(complaint, "several blocks have a member '%.100s', so name the block too", given.key);
        return false;
    }
    FOR_EACH (BlockMember, member, members)
        if (!assume_of_member(module, &member, given, complaint)) return false;
    return true;
}

void apply_assumptions(hone_optimizer *optimizer, const Options *options, Module *module) {
    Frame frame = open_frame(module, NULL, "assume");
    Text complaint = new_text(module->arena);
    FOR_EACH (Assignment, given, options->assumptions) {
        if (assume(module, given, options->variant != NULL, &complaint)) continue;
        append_member_list(&complaint, module);
        optimizer->blame = HONE_INVALID_ARGUMENT;
        fail_at_length(optimizer, text_string(&complaint));
    }
    close_frame(&frame, false);
}

Text spell_assumptions(Module *module) {
    Text text = new_text(module->arena);
    FOR_EACH (KnownMember, assumption, module->assumptions) {
        if (is_removed(module, assumption.variable)) continue;
        Text place = new_text(module->scratch);
        append_place(&place, module, assumption.variable, assumption.offset);
        BlockMembers members = find_members(module, text_string(&place));
        if (members.count != 1 || members.items[0].variable != assumption.variable) continue;
        append_text(&text, "%s%cbits0x%" PRIx64, text_string(&place), '\0', assumption.low);
        if (assumption.high != assumption.low)
            append_text(&text, "%sbits0x%" PRIx64, RANGE_SIGN, assumption.high);
        append_text(&text, "%c", '\0');
    }
    return text;
}

void restore_assumptions(Module *module, const char *text, size_t size) {
    Text complaint = new_text(module->scratch);
    for (const char *end = text + size; text < end;) {
        Assignment given = {text, text + strlen(text) + 1};
        bool fits = assume(module, given, false, &complaint);
        ASSERT(module, fits);
        text = given.value + strlen(given.value) + 1;
    }
}
