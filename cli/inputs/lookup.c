/* A name as it is written comes first. Only failing that is a looser match sought. */
#include "cli/inputs/load.h"

#include "cli/base/program.h"
#include "core/base/near_name.h"
#include "core/shape/spelling.h"

#include <string.h>

static const char *suggest(const struct unit *unit, const char *name)
{
    for (uint32_t type = 0; type < unit->table.type_count; type++)
        for (const struct unit_name *known = unit->names_of_type[type]; known; known = known->next)
            if (!unit->type_places[type].is_system && find_type(unit, known->text) != CTD_NONE &&
                ctd_name_nearness(ctd_without_keyword(known->text), ctd_without_keyword(name)) >=
                    CTD_NEAR)
                return formatted("; did you mean '%s'?", known->text);
    return is_from_binary(unit) ? "; debug information has only the types that the code uses" : "";
}

static bool ends_in(const struct unit *unit, const char *known, const char *name)
{
    if (strlen(known) < strlen(name))
        return false;
    const char *end = known + strlen(known) - strlen(name);
    return (end == known || end[-1] == ':') &&
           (unit->ignores_case ? ctd_equal_ignoring_case(end, name) : !strcmp(end, name));
}

static uint32_t find_loosely(const struct unit *unit, const char *name)
{
    struct words matches = {0};
    uint32_t found = CTD_NONE;
    for (uint32_t type = 0; type < unit->table.type_count; type++) {
        for (const struct unit_name *known = unit->names_of_type[type]; known && found != type;
             known = known->next) {
            if (find_type(unit, known->text) == type &&
                ends_in(unit, ctd_without_keyword(known->text), ctd_without_keyword(name))) {
                add_word(&matches, ctd_without_keyword(known->text));
                found = type;
            }
        }
    }
    if (matches.count > 1)
        fail("'%s' could be any of %s; give its whole name", name, names_text(&matches));
    if (!matches.count)
        fail("no struct, union or enum '%s' is defined%s", name, suggest(unit, name));
    return found;
}

struct ctd_shape require_type(const struct unit *unit, const char *name)
{
    const char *tag = formatted(" %s", name);
    const uint32_t as_given = find_type(unit, name);
    const uint32_t as_tag = find_type(unit, tag);
    if (as_given != CTD_NONE && as_tag != CTD_NONE && as_given != as_tag)
        fail("'%s' is both a tag and a typedef of another type; for the tag, add its keyword",
             name);
    if (as_given != CTD_NONE || as_tag != CTD_NONE)
        return (struct ctd_shape){&unit->table, as_given != CTD_NONE ? as_given : as_tag};
    const char *problem = ctd_map_get_name(&unit->ambiguities, name_key(name));
    problem = problem ? problem : ctd_map_get_name(&unit->ambiguities, name_key(tag));
    if (problem)
        fail("'%s' %s; name an object that has only one", name, problem);
    return (struct ctd_shape){&unit->table, find_loosely(unit, name)};
}
