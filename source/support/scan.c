#include "support/scan.h"

bool scan_number(const char **text, uint32_t *number) {
    const char *end = *text;
    uint64_t sum = 0;
    while (*end >= '0' && *end <= '9' && sum <= UINT32_MAX) sum = 10 * sum + (uint64_t)(*end++ - '0');
    if (end == *text || sum > UINT32_MAX) return false;
    *text = end;
    *number = (uint32_t)sum;
    return true;
}

bool read_number(const char *text, uint32_t *number) { return scan_number(&text, number) && !*text; }

bool read_decimal(const char *text, double *number) {
    double digits = 0, divisor = 1;
    bool has_digits = false, has_point = false;
    for (; *text; text++) {
        bool is_digit = *text >= '0' && *text <= '9';
        if (!is_digit && (*text != '.' || has_point)) return false;
        if (is_digit) digits = 10 * digits + (*text - '0');
        if (has_point) divisor *= 10;
        has_digits |= is_digit;
        has_point |= !is_digit;
    }
    *number = digits / divisor;
    return has_digits;
}
