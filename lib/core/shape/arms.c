/* Finds the enumerator that is named after an arm. */
#include "core/shape/arms.h"

#include "core/base/near_name.h"
#include "core/base/text.h"

#include <string.h>

/* protobuf-c starts its padding enumerator with an underscore. */
static const char *enumerator_name(const struct ctd_table *table, uint32_t member)
{
    const char *name = ctd_string(table, table->members[member].name);
    return name + strspn(name, "_");
}

/* The length of the whole words with which every enumerator starts. */
static size_t shared_length(const struct ctd_table *table, const struct ctd_type *type)
{
    const char *first = type->count ? enumerator_name(table, type->first) : "";
    size_t length = strlen(first);
    for (uint32_t i = 1; i < type->count; i++)
        while (strncmp(first, enumerator_name(table, type->first + i), length) != 0)
            length--;
    while (length && first[length - 1] != '_')
        length--;
    return length;
}

/* Several enumerators may end in `name`, as KIND_ID and KIND_USER_ID do in `id`. The best has the
 * shared prefix and no more before it, and then the closest spelling. */
static uint32_t named_after(const struct ctd_table *table, const struct ctd_type *type,
                            const char *name)
{
    const size_t shared = shared_length(table, type);
    size_t least = SIZE_MAX;
    uint32_t best = CTD_NONE;
    for (uint32_t member = type->first; member < type->first + type->count; member++) {
        const char *whole = enumerator_name(table, member);
        for (size_t cut = 0; whole[cut]; cut++) {
            const char *end = whole + cut;
            if ((cut && end[-1] != '_') || !ctd_same_letters(end, name))
                continue;
            const size_t distance = 3 * (cut > shared ? cut - shared : shared - cut) +
                                    !ctd_equal_ignoring_case(end, name) + (strcmp(end, name) != 0);
            best = distance < least ? member : best;
            least = distance < least ? distance : least;
        }
    }
    return best;
}

uint32_t ctd_arm_enumerator(const struct ctd_table *table, uint32_t arm, uint32_t tag)
{
    const struct ctd_type *type = &table->types[table->members[tag].type];
    const struct ctd_member *member = &table->members[arm];
    const uint32_t found = named_after(table, type, ctd_string(table, member->name));
    return found == CTD_NONE && member->alias
               ? named_after(table, type, ctd_string(table, member->alias))
               : found;
}

bool ctd_may_have_no_arm(const struct ctd_table *table, const struct ctd_type *record, uint32_t tag)
{
    const struct ctd_type *type = &table->types[table->members[tag].type];
    bool has_zero = false;
    for (uint32_t i = 0; i < type->count; i++)
        has_zero |= !table->members[type->first + i].offset;
    for (uint32_t i = 0; has_zero && i < record->count; i++) {
        const uint32_t enumerator = ctd_arm_enumerator(table, record->first + i, tag);
        has_zero = enumerator == CTD_NONE || table->members[enumerator].offset;
    }
    return has_zero;
}
