/* Reads the words for types, and dates, times and decimals. */
#include "schema/model/spelled.h"

#include "core/shape/spelling.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    SECONDS_A_DAY = 86400
};

const struct ctd_atom ctd_own_atoms[] = {
    {"bool", CTD_NODE_BOOL, 0},
    {"int8", CTD_NODE_INT, 8},
    {"int16", CTD_NODE_INT, 16},
    {"int32", CTD_NODE_INT, 32},
    {"int64", CTD_NODE_INT, 64},
    {"uint8", CTD_NODE_INT, -8},
    {"uint16", CTD_NODE_INT, -16},
    {"uint32", CTD_NODE_INT, -32},
    {"uint64", CTD_NODE_INT, -64},
    {"float", CTD_NODE_FLOAT, 0},
    {"double", CTD_NODE_DOUBLE, 0},
    {"string", CTD_NODE_STRING, 0},
    {"bytes", CTD_NODE_BYTES, 0},
    {"bytes[#]", CTD_NODE_FIXED, 0},
    {"decimal(#,#)", CTD_NODE_LOGICAL, CTD_DECIMAL},
    {"date", CTD_NODE_LOGICAL, CTD_DATE},
    {"time_millis", CTD_NODE_LOGICAL, CTD_TIME_MILLIS},
    {"time_micros", CTD_NODE_LOGICAL, CTD_TIME_MICROS},
    {"timestamp_millis", CTD_NODE_LOGICAL, CTD_TIMESTAMP_MILLIS},
    {"timestamp", CTD_NODE_LOGICAL, CTD_TIMESTAMP},
    {"timestamp_nanos", CTD_NODE_LOGICAL, CTD_TIMESTAMP_NANOS},
    {"local_timestamp_millis", CTD_NODE_LOGICAL, CTD_LOCAL_TIMESTAMP_MILLIS},
    {"local_timestamp", CTD_NODE_LOGICAL, CTD_LOCAL_TIMESTAMP},
    {"local_timestamp_nanos", CTD_NODE_LOGICAL, CTD_LOCAL_TIMESTAMP_NANOS},
    {NULL, 0, 0},
};

const struct ctd_node ctd_length_type = {.kind = CTD_NODE_INT, .range = {63, false}};

/* Moves past `pattern`, in which each # stands for a number, perhaps with spaces around. */
static bool accept(const char **text, const char *pattern, uint64_t *numbers)
{
    const char *at = *text;
    for (; *pattern; pattern++) {
        if (*pattern == '#') {
            at += strspn(at, " ");
            if (!ctd_read_number(&at, numbers++))
                return false;
            at += strspn(at, " ");
        } else if (*at++ != *pattern) {
            return false;
        }
    }
    *text = at;
    return true;
}

struct ctd_node *ctd_read_atom(struct ctd_arena *arena, const struct ctd_atom *atoms,
                               const char *word)
{
    for (const struct ctd_atom *atom = atoms; atom->word; atom++) {
        const char *end = word;
        uint64_t numbers[2] = {(uint64_t)atom->detail, 0};
        if (!accept(&end, atom->word, numbers) || *end)
            continue;
        struct ctd_node *node = ctd_new_node(arena, atom->kind, NULL);
        if (node->kind == CTD_NODE_INT)
            node->range = (struct ctd_int_range){(uint32_t)abs(atom->detail), atom->detail > 0};
        node->size = node->kind == CTD_NODE_FIXED ? numbers[0] : 0;
        node->logical = node->kind == CTD_NODE_LOGICAL ? (enum ctd_logical)atom->detail : 0;
        if (node->logical != CTD_DECIMAL)
            return node->kind != CTD_NODE_FIXED || (node->size && node->size <= INT32_MAX) ? node
                                                                                           : NULL;
        node->precision = (unsigned)numbers[0];
        node->scale = (unsigned)numbers[1];
        return numbers[0] && numbers[0] <= CTD_MAX_DECIMAL_PRECISION && numbers[1] <= numbers[0]
                   ? node
                   : NULL;
    }
    return NULL;
}

const char *ctd_atom_word(const struct ctd_atom *atoms, enum ctd_node_kind kind, int detail)
{
    while (atoms->word && (atoms->kind != kind || atoms->detail != detail))
        atoms++;
    return atoms->word;
}

const char *ctd_own_word(struct ctd_arena *arena, const struct ctd_node *type)
{
    unsigned bits = 8;
    while (bits < type->range.bits)
        bits *= 2;
    if (type->kind == CTD_NODE_INT)
        return ctd_format(arena, "%sint%u", type->range.is_signed ? "" : "u", bits);
    if (type->precision)
        return ctd_format(arena, "decimal(%u,%u)", type->precision, type->scale);
    if (type->size)
        return ctd_format(arena, "bytes[%" PRIu64 "]", type->size);
    return ctd_atom_word(ctd_own_atoms, type->kind, (int)type->logical);
}

void ctd_whole_limits(const struct ctd_node *type, struct ctd_int128 limits[2])
{
    if (type->precision) {
        limits[1] = ctd_power_of_ten(type->precision);
        limits[1].high -= !limits[1].low--;
        limits[0] = ctd_negated(limits[1]);
        return;
    }
    const unsigned bits = type->range.bits - type->range.is_signed;
    const uint64_t most = bits ? UINT64_MAX >> (64 - bits) : 0;
    limits[0] = ctd_int128_of(type->range.is_signed ? ~most : 0, true);
    limits[1] = ctd_int128_of(most, false);
}

/* NULL unless the number times ten to the `scale` is whole, and fits in 64 bits. */
static const char *scaled_count(struct ctd_arena *arena, const char *number, unsigned scale,
                                int64_t offset)
{
    if (!*number || ctd_number_length(number) != strlen(number))
        return NULL;
    const struct ctd_int128 count = ctd_scaled(number, scale, false);
    int64_t sum;
    if (ctd_is_less(count, ctd_scaled(number, scale, true)) ||
        count.high != ctd_int128_of(count.low, true).high ||
        __builtin_add_overflow((int64_t)count.low, offset, &sum))
        return NULL;
    return ctd_format(arena, "%" PRId64, sum);
}

static bool accept_day(const char **text, int64_t *seconds)
{
    uint64_t parts[3];
    if (!accept(text, "#-#-#", parts) || parts[0] > 9999 || parts[1] > 12 || parts[2] > 31)
        return false;
    struct tm day = {
        .tm_year = (int)parts[0] - 1900, .tm_mon = (int)parts[1] - 1, .tm_mday = (int)parts[2]};
    *seconds = timegm(&day);
    return day.tm_mday == (int)parts[2] && day.tm_mon == (int)parts[1] - 1;
}

const char *ctd_stored_count(struct ctd_arena *arena, const struct ctd_node *type, const char *text)
{
    const char *name = ctd_logical_types[type->logical].name;
    const unsigned scale = strstr(name, "millis") ? 3 : strstr(name, "nanos") ? 9 : 6;
    const bool has_day = type->logical != CTD_TIME_MILLIS && type->logical != CTD_TIME_MICROS;
    int64_t seconds = 0;
    int64_t offset;
    uint64_t clock[3];
    if (type->logical == CTD_DECIMAL) {
        const char *count = scaled_count(arena, text, type->scale, 0);
        return count && strlen(count) - (*count == '-') <= type->precision ? count : NULL;
    }
    if (has_day && !accept_day(&text, &seconds))
        return NULL;
    if (type->logical == CTD_DATE)
        return *text ? NULL : ctd_format(arena, "%" PRId64, seconds / SECONDS_A_DAY);
    if (!accept(&text, has_day ? "T#:#:#" : "#:#:#", clock) || clock[0] > 23 || clock[1] > 59 ||
        clock[2] > 59)
        return NULL;
    const size_t fraction = *text == '.' ? 1 + strspn(text + 1, "0123456789") : 0;
    const char *zone = text + fraction;
    seconds += (int64_t)((clock[0] * 60 + clock[1]) * 60 + clock[2]);
    if ((*zone && strcmp(zone, "Z") != 0 && strcmp(zone, "+00:00") != 0) ||
        __builtin_mul_overflow(seconds, (int64_t)ctd_power_of_ten(scale).low, &offset))
        return NULL;
    return scaled_count(arena, ctd_format(arena, "0%.*s", (int)fraction, text), scale, offset);
}
