/* What the planner and the plugin both ask about the values of a copy. */
#include "core/convert/copy.h"

bool ctd_can_be_absent(const struct ctd_value *value)
{
    for (uint32_t i = 0; i < value->step_count; i++)
        if (value->steps[i].flag != CTD_NONE || value->steps[i].nullable)
            return true;
    return value->nullable;
}

uint32_t ctd_default_member(const struct ctd_table *table, const struct ctd_value *value)
{
    const uint32_t member = value->step_count ? value->steps[0].member : CTD_NONE;
    return member != CTD_NONE && table->members[member].default_kind ? member : CTD_NONE;
}

bool ctd_is_big_endian_value(const struct ctd_table *table, uint32_t marks)
{
    if (marks & CTD_NAMED_ORDERS)
        return marks & CTD_NAMED_BIG_ENDIAN;
    return marks & (CTD_BIG_ENDIAN | CTD_LITTLE_ENDIAN) ? marks & CTD_BIG_ENDIAN
                                                        : table->big_endian;
}
