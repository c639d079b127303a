/* No lock is made or verified while the files disagree, as it could suit only some of them. */
#include "cli/locks/merged.h"

#include "cli/report/disagreement.h"
#include "core/base/utf8.h"

#include <string.h>

static bool is_taken(const struct unit *unit, const struct filters *filters,
                     const struct disagreement *found)
{
    const bool is_system = found->places[0].is_system && found->places[1].is_system;
    const uint32_t type = find_type(unit, found->name);
    if (filters->takes_only_versions && (type == CTD_NONE || !filters->holdings[type]))
        return false;
    return (!is_system || filters->takes_system_headers) &&
           !matches_type(&filters->except, unit, found->name) &&
           (!filters->only.count || matches_type(&filters->only, unit, found->name));
}

static bool follows_from_another(const struct unit *unit, const struct filters *filters,
                                 const struct disagreement *found)
{
    for (uint32_t i = 0; found->cause && i < unit->disagreements.count; i++) {
        const struct disagreement *other = &unit->disagreements.items[i];
        if (other != found && !strcmp(other->name, found->cause) && is_taken(unit, filters, other))
            return true;
    }
    return false;
}

bool accept_merged(const struct request *request, const struct filters *filters)
{
    const struct unit *unit = request->freezing.unit;
    uint32_t count = 0;
    for (uint32_t i = 0; !filters->takes_only_versions && i < unit->caveats.count; i++) {
        add_unchecked(unit->caveats.items[i]);
        /* A lock on standard output has no summary. */
        if (!request->output)
            fprintf(stderr, "ctdc: note: not locked: %s\n",
                    ctd_printable(program_arena, unit->caveats.items[i]));
    }
    if (is_from_binary(unit))
        add_unchecked(
            "what debug information lacks: unused types, marks, macros and most alignments");
    for (uint32_t i = 0; i < unit->disagreements.count; i++) {
        const struct disagreement *found = &unit->disagreements.items[i];
        if (is_taken(unit, filters, found) && !follows_from_another(unit, filters, found)) {
            print_disagreement(found);
            count++;
        }
    }
    if (count)
        conclude(EXIT_DRIFT,
                 ctd_format(program_arena,
                            "The files have %s, so no lock can suit them all. Mend the flags, or "
                            "leave a name out with --except NAME.",
                            counted(count, "disagreement")));
    return !count;
}
