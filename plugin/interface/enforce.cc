/* A compile sees only some of the headers, so it reports what changed and never what is absent. */
#include "plugin/interface/enforce.h"

#include "plugin/interface/declarations.h"
#include "plugin/interface/macros.h"
#include "plugin/shapes/diagnostics.h"

extern "C" {
#include "core/base/utf8.h"
#include "core/interface/review/review.h"
}

static location_t location_of_break(const shapes *all, const ctd_break &found)
{
    const location_t member =
        found.member == CTD_NONE ? UNKNOWN_LOCATION : all->location({CTD_NONE, found.member});
    if (member != UNKNOWN_LOCATION || !found.sides[CTD_PRODUCER])
        return member;
    return location_of_declaration(*found.sides[CTD_PRODUCER]);
}

static void report_break(ctd_arena *arena, const ctd_break &found, location_t location,
                         location_t in_lock)
{
    const bool warns = drift_only_warns || found.only_warns;
    auto_diagnostic_group group;
    if (!emit_diagnostic_text(location == UNKNOWN_LOCATION ? in_lock : user_location(location),
                              ctd_is_error(found.kind, warns), ctd_break_text(arena, &found)))
        return;
    for (const char *note : {ctd_reach_text(arena, &found), ctd_doubt_text(arena, &found)})
        if (note)
            inform(in_lock, "%s", ctd_printable(arena, note));
    inform(in_lock, "locked here");
}

static ctd_breaks review_compile(ctd_arena *arena, shapes *all, const ctd_locked_interface &locked,
                                 origins *from)
{
    ctd_interface *current = static_cast<ctd_interface *>(ctd_alloc(arena, 1, sizeof *current));
    ctd_interface_init(current, arena, all->table());
    current->is_partial = true;
    ctd_map_reserve(&current->names, locked.interface.names.count);
    all->expect_many();
    read_declarations(all, &locked.interface, current, nullptr);
    from->drop_strangers(current);
    if (!locked.interface.table->lacks_marks)
        read_plain_macros(&locked.interface, current);
    return ctd_review(arena, current, &locked);
}

void enforce_interface(ctd_arena *arena, const ctd_locked_interface &locked, origins *from,
                       lock_location_fn *locate, const void *context)
{
    shapes quick(depth::interface);
    ctd_breaks breaks = review_compile(arena, &quick, locked, from);
    if (!breaks.count || breaks.items[0].impact < locked.fails_on)
        return;
    /* Until the target is asked, any change to a struct that is passed by value counts as a break.
     */
    shapes all(depth::passing);
    breaks = review_compile(arena, &all, locked, from);
    for (uint32_t i = 0; i < breaks.count && breaks.items[i].impact >= locked.fails_on; i++) {
        const ctd_break &found = breaks.items[i];
        report_break(arena, found, location_of_break(&all, found),
                     locate(context, static_cast<const char *>(found.sides[CTD_CONTRACT]->origin)));
    }
}
