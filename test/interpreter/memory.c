/* The memory that invocations share, as sparse bytes: its first content, its bound ranges, and races. */
#include <inttypes.h>
#include <stdio.h>

#include "real.h"

enum { SEVERAL_LANES = UINT16_MAX, FIRST_ADDRESS = 4096 };

void describe_place(Place place, char *text, size_t size) {
    uint32_t which = (uint32_t)place.space;
    SpaceKind kind = space_kind(place.space);
    if (kind == SPACE_OUTPUT)
        describe_output(place, text, size);
    else if (kind == SPACE_BUFFER || kind == SPACE_IMAGE)
        snprintf(text, size, "byte %" PRIu64 " of %s %u.%u[%u]", place.address,
                 kind == SPACE_BUFFER ? "buffer" : "image", which >> (BINDING_BITS + ELEMENT_BITS),
                 (which >> ELEMENT_BITS) % (1u << BINDING_BITS), which % (1u << ELEMENT_BITS));
    else
        snprintf(text, size, "address 0x%" PRIx64, place.address);
}

static _Noreturn void stop_at(Machine *m, Fault fault, Place place, const char *cause) {
    char text[80];
    describe_place(place, text, sizeof text);
    stop(m, fault, "accesses %s, %s", text, cause);
}

const Byte *find_byte(const Trace *trace, Place place) {
    const Entry *entry = table_find(&trace->chunks, place.space, place.address / CHUNK_SIZE);
    return entry ? &entry->chunk->bytes[place.address % CHUNK_SIZE] : NULL;
}

/* The optimized module's memory starts with what the original saw. */
static Chunk *add_chunk(Machine *m, Place start) {
    Trace *trace = m->trace;
    Chunk *chunk = allocate(m, &trace->arena, sizeof *chunk);
    chunk->space = start.space;
    chunk->address = start.address;
    *(trace->last_chunk ? &trace->last_chunk->next : &trace->first_chunk) = chunk;
    trace->last_chunk = chunk;
    const Byte *seen = m->original ? find_byte(m->original, start) : NULL;
    for (uint32_t i = 0; seen && i < CHUNK_SIZE; i++)
        chunk->bytes[i] = (Byte){.value = seen[i].initial,
                                 .initial = seen[i].initial,
                                 .state = seen[i].state & (HAS_INITIAL | ACCESSED)};
    return chunk;
}

static Byte *byte_at(Machine *m, Space space, uint64_t address) {
    uint64_t start = address - address % CHUNK_SIZE;
    Chunk *chunk = m->recent_chunk;
    if (!chunk || chunk->space != space || chunk->address != start) {
        Entry *entry = table_insert(m, &m->trace->chunks, space, address / CHUNK_SIZE);
        if (!entry->chunk) entry->chunk = add_chunk(m, (Place){space, start});
        chunk = m->recent_chunk = entry->chunk;
    }
    return &chunk->bytes[address - start];
}

/* ---- What is bound ---- */

static bool is_restricted(const Machine *m) { return m->original && !m->trace->options.bind_everything; }

void use_descriptor(Machine *m, Space space, uint64_t end) {
    if (!m->original) {
        Entry *range = table_insert(m, &m->trace->ranges, space, 0);
        if (end > range->number) range->number = end;
    } else if (is_restricted(m)) {
        const Entry *range = table_find(&m->original->ranges, space, 0);
        Place last = {space, end ? end - 1 : 0};
        if (!range) stop_at(m, FAULT_UNBOUND, last, "which may be unbound");
        if (end > range->number) stop_at(m, FAULT_OUT_OF_BOUNDS, last, "which may be past the bound range");
    }
}

static void check_bounds(Machine *m, Place place, uint32_t size) {
    if (space_kind(place.space) == SPACE_BUFFER) use_descriptor(m, place.space, place.address + size);
    if (space_kind(place.space) == SPACE_IMAGE) use_descriptor(m, place.space, 0);
    if (space_kind(place.space) != SPACE_ADDRESSES) return;
    if (place.address < FIRST_ADDRESS) stop_at(m, FAULT_OUT_OF_BOUNDS, place, "which is null or near it");
    for (uint32_t i = 0; i < size; i++) {
        Byte *byte = byte_at(m, place.space, place.address + i);
        if (is_restricted(m) && !(byte->state & ACCESSED))
            stop_at(m, FAULT_UNBOUND, place, "which may be unmapped");
        byte->state |= ACCESSED;
    }
}

/* ---- Races ---- */

static bool is_other(uint16_t accessor, uint32_t lane) { return accessor && accessor != lane + 1; }

static void join(uint16_t *accessor, uint32_t lane) {
    *accessor = is_other(*accessor, lane) ? SEVERAL_LANES : (uint16_t)(lane + 1);
}

/* Two accesses race if different invocations make them with no barrier between, and their order matters. */
static void note_access(Machine *m, Byte *byte, uint32_t lane, bool writes, bool changes) {
    if (m->original || lane == NONE) return;
    if (byte->epoch != m->epoch) byte->writer = byte->reader = byte->atomic = 0;
    byte->epoch = m->epoch;
    bool commutes = m->commuting_atomic && byte->atomic == m->commuting_atomic;
    if ((is_other(byte->writer, lane) && !commutes && (!writes || changes)) ||
        (is_other(byte->reader, lane) && writes && changes))
        doubt(m, "has a race");
    if (writes) {
        byte->atomic = !byte->writer || commutes ? m->commuting_atomic : 0;
        join(&byte->writer, lane);
    } else if (!m->commuting_atomic) {
        join(&byte->reader, lane);
    }
}

/* ---- Reading and writing ---- */

static Space space_of_input(const KnownInput *input) {
    if (input->set == INTERPRETER_PUSH_CONSTANTS) return make_space(SPACE_PUSH, SpvStorageClassPushConstant);
    return make_space(SPACE_BUFFER, descriptor_number(input->set, input->binding));
}

/* Half of the values go to the ends of a known range. */
static uint64_t as_known(const RunOptions *options, Place place, uint64_t bits) {
    for (uint32_t i = 0; i < options->known_input_count; i++) {
        const KnownInput *input = &options->known_inputs[i];
        if (space_of_input(input) != place.space || input->offset != place.address) continue;
        uint64_t span = input->high - input->low, choice = hash(bits, options->seed) % 4;
        return choice == 0                         ? input->high
               : choice == 1 || span == UINT64_MAX ? input->low
                                                   : input->low + bits % (span + 1);
    }
    return bits;
}

static void choose_content(Machine *m, Place place, const Type *scalar) {
    SpaceKind kind = space_kind(place.space);
    uint64_t bits = seeded_value(m, scalar, hash(place.space, place.address)).bits;
    bits = as_known(&m->trace->options, place, bits);
    for (uint32_t i = 0; i < scalar_size(scalar); i++) {
        Byte *byte = byte_at(m, place.space, place.address + i);
        if (byte->state & (HAS_INITIAL | WRITTEN)) continue;
        if (kind == SPACE_WORKGROUP) {
            byte->flags = UNDEFINED;
        } else {
            byte->value = byte->initial = (uint8_t)(bits >> 8 * i);
            byte->state |= HAS_INITIAL;
        }
    }
}

static Cell read_bytes(Machine *m, uint32_t lane, Place place, const Type *scalar) {
    Cell cell = {0};
    uint32_t size = scalar_size(scalar);
    for (uint32_t i = 0; i < size; i++) {
        Byte *byte = byte_at(m, place.space, place.address + i);
        if (!(byte->state & (HAS_INITIAL | WRITTEN))) choose_content(m, place, scalar);
        note_access(m, byte, lane, false, false);
        cell.bits |= (uint64_t)byte->value << 8 * i;
        Cell stored = {.error = byte->error, .flags = byte->flags};
        if (!scalar->is_float || byte->float_size != size || byte->position != i) stored = bits_of(stored);
        cell.flags |= stored.flags;
        if (stored.error > cell.error) cell.error = stored.error;
    }
    if (scalar->width == 1) cell.bits = cell.bits != 0;
    return cell;
}

Cell peek_scalar(Machine *m, Place place, const Type *scalar) { return read_bytes(m, NONE, place, scalar); }

Cell read_scalar(Machine *m, uint32_t lane, Place place, const Type *scalar) {
    check_bounds(m, place, scalar_size(scalar));
    return read_bytes(m, lane, place, scalar);
}

void write_scalar(Machine *m, uint32_t lane, Place place, const Type *scalar, Cell value) {
    if (lane != NONE && m->trace->invocations[lane].is_helper) return;
    uint32_t size = scalar_size(scalar);
    check_bounds(m, place, size);
    for (uint32_t i = 0; i < size; i++) {
        Byte *byte = byte_at(m, place.space, place.address + i);
        uint8_t bits = (uint8_t)(value.bits >> 8 * i);
        note_access(m, byte, lane, true, bits != byte->value);
        byte->value = bits;
        byte->state |= WRITTEN;
        byte->flags = value.flags & (UNKNOWN | SIGNLESS);
        byte->error = scalar->is_float ? value.error : 0;
        byte->float_size = scalar->is_float ? (uint8_t)size : 0;
        byte->position = (uint8_t)i;
    }
}
