/* Integers of 1 to 64 bits, held zero-extended in 64. */
#ifndef HONE_SUPPORT_BITS_H
#define HONE_SUPPORT_BITS_H

#include <stdbool.h>
#include <stdint.h>

static inline uint64_t width_mask(uint32_t width) {
    return width >= 64 ? UINT64_MAX : (UINT64_C(1) << width) - 1;
}
static inline uint64_t sign_bit(uint32_t width) { return UINT64_C(1) << ((width - 1) & 63); }
static inline bool is_power_of_two(uint64_t bits) { return bits && !(bits & (bits - 1)); }

static inline int64_t sign_extend(uint64_t bits, uint32_t width) {
    return (int64_t)(((bits & width_mask(width)) ^ sign_bit(width)) - sign_bit(width));
}

static inline uint64_t magnitude_of(int64_t value) {
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

/* Modulo any power of two. Each of Newton's steps doubles the bits that are right, from three. */
static inline uint64_t inverse_of_odd(uint64_t odd) {
    uint64_t inverse = odd;
    for (int i = 0; i < 5; i++) inverse *= 2 - odd * inverse;
    return inverse;
}

/* The position of the highest set bit, plus one: 0 for 0. */
static inline uint32_t bit_length(uint64_t bits) {
#if defined(__GNUC__)
    return bits ? 64 - (uint32_t)__builtin_clzll(bits) : 0;
#else
    uint32_t length = 0;
    for (; bits; bits >>= 1) length++;
    return length;
#endif
}

/* 64 for 0. */
static inline uint32_t trailing_zeros(uint64_t bits) {
#if defined(__GNUC__)
    return bits ? (uint32_t)__builtin_ctzll(bits) : 64;
#else
    return bits ? bit_length(bits & (0 - bits)) - 1 : 64;
#endif
}

static inline uint32_t count_ones(uint64_t bits) {
    uint32_t count = 0;
    for (; bits; bits &= bits - 1) count++;
    return count;
}

#endif
