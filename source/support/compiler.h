/* Compiler features that C11 has no word for. Each is optional. */
#ifndef HONE_SUPPORT_COMPILER_H
#define HONE_SUPPORT_COMPILER_H

#include <stdint.h>

#if defined(__GNUC__)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define COLD __attribute__((noinline, cold))
/* The address need not lie in any object. */
#define PREFETCH(pointer, offset)                                                                            \
    __builtin_prefetch((const void *)((uintptr_t)(pointer) + (uintptr_t)(offset)))
#else
#define UNLIKELY(condition) (condition)
#define ALWAYS_INLINE inline
#define NEVER_INLINE
#define COLD
#define PREFETCH(pointer, offset) ((void)0)
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_position, first_argument)                                                         \
    __attribute__((format(printf, format_position, first_argument)))
#else
#define PRINTF_LIKE(format_position, first_argument)
#endif

#if defined(__SANITIZE_ADDRESS__)
#define HAS_ADDRESS_SANITIZER 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_ADDRESS_SANITIZER 1
#endif
#endif

/* For the bounds that AddressSanitizer cannot see, because they lie inside one allocation. */
#if defined(HAS_ADDRESS_SANITIZER) && defined(__GNUC__)
#define SANITIZE_INDEX(index, count) ((index) < (count) ? (void)0 : __builtin_trap())
#else
#define SANITIZE_INDEX(index, count) ((void)0)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
