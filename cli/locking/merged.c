/* No lock is made or verified while the files disagree, as it could suit only some of them. */
#include "cli/locking/request.h"

#include "cli/report/output.h"
#include "core/base/utf8.h"

#include <string.h>

static bool is_taken(const struct request *request, const struct disagreement *found)
{
    const struct settings *settings = &request->comparison.settings;
    const struct unit *unit = request->freezing.unit;
    const bool is_system = found->places[0].is_system && found->places[1].is_system;
    const uint32_t type = find_type(unit, found->name);
    if (find_entry(request->old_section, found->name) && !settings->given->only.count)
        return !matches_type(&settings->given->except, unit, found->name);
    if (settings->takes_only_versions && (type == CTD_NONE || !request->freezing.holdings[type]))
        return false;
    return (!is_system || settings->headers.takes_system_headers) &&
           !is_left_out(settings, unit, found->name) &&
           !is_passed_over(settings, unit, found->name);
}

static bool follows_from_another(const struct request *request, const struct disagreement *found)
{
    const struct disagreements *all = &request->freezing.unit->disagreements;
    for (uint32_t i = 0; found->cause && i < all->count; i++) {
        const struct disagreement *other = &all->items[i];
        if (other != found && !strcmp(other->name, found->cause) && is_taken(request, other))
            return true;
    }
    return false;
}

bool accept_merged(const struct request *request)
{
    const struct unit *unit = request->freezing.unit;
    const bool takes_only_versions = request->comparison.settings.takes_only_versions;
    uint32_t count = 0;
    for (uint32_t i = 0; !takes_only_versions && i < unit->caveats.count; i++) {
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
        if (is_taken(request, found) && !follows_from_another(request, found)) {
            print_disagreement(found);
            count++;
        }
    }
    if (count)
        conclude(EXIT_DRIFT,
                 formatted("The files have %s, so no lock can suit them all. Mend the flags, or "
                           "leave a name out with --except NAME.",
                           counted(count, "disagreement")));
    return !count;
}
