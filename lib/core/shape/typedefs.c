/* The typedefs of <ctdc.h>, and those of the C library whose width follows a macro. */
#include "core/shape/typedefs.h"

#include "core/shape/spelling.h"

#include <string.h>

uint32_t ctd_marks_of_typedef(const char *name)
{
    static const struct {
        char name[sizeof "fsblkcnt_t"];
        uint32_t marks;
    } known[] = {
        {"ctdc_byte", CTD_RAW_BYTE},
        {"time_t", CTD_FOLLOWS_TIME_BITS},
        {"off_t", CTD_FOLLOWS_FILE_OFFSET_BITS},
        {"ino_t", CTD_FOLLOWS_FILE_OFFSET_BITS},
        {"blkcnt_t", CTD_FOLLOWS_FILE_OFFSET_BITS},
        {"fsblkcnt_t", CTD_FOLLOWS_FILE_OFFSET_BITS},
        {"fsfilcnt_t", CTD_FOLLOWS_FILE_OFFSET_BITS},
        {"rlim_t", CTD_FOLLOWS_FILE_OFFSET_BITS},
    };
    for (size_t i = 0; i < CTD_COUNT_OF(known); i++)
        if (*name == *known[i].name && !strcmp(name, known[i].name))
            return known[i].marks;
    return 0;
}

enum ctd_logical ctd_logical_of_typedef(const char *name)
{
    const size_t prefix = strlen("ctdc_");
    if (strncmp(name, "ctdc_", prefix) != 0)
        return CTD_LOGICAL_COUNT;
    for (enum ctd_logical logical = 0; logical < CTD_DECIMAL; logical++)
        if (!strcmp(name + prefix, ctd_logical_types[logical].name))
            return logical;
    return CTD_LOGICAL_COUNT;
}

void ctd_mark_container(struct ctd_builder *builder, uint32_t record,
                        const char *const typedef_names[2])
{
    static const struct {
        char sibling_type[sizeof "ctdc_list_count_"];
        char field[sizeof "entries"];
        uint32_t position;
        uint32_t marks;
    } containers[] = {
        {"ctdc_present_", "value", 1, 0},
        {"ctdc_list_count_", "items", 0, CTD_COUNTED},
        {"ctdc_map_count_", "entries", 0, CTD_COUNTED | CTD_KEYED},
    };
    const uint32_t first = builder->types[record].first;
    for (size_t i = 0; i < CTD_COUNT_OF(containers); i++) {
        const uint32_t sibling = !containers[i].position;
        struct ctd_member *member = &builder->members[first + containers[i].position];
        const char *field = ctd_string(&builder->table, member->name);
        if (!typedef_names[sibling] || *field != *containers[i].field ||
            strcmp(typedef_names[sibling], containers[i].sibling_type) != 0 ||
            strcmp(field, containers[i].field) != 0)
            continue;
        member->marks |= CTD_CONTAINED | containers[i].marks;
        *(containers[i].marks ? &member->count : &member->flag) = first + sibling;
        return;
    }
}
