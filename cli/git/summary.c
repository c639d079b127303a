/* Each list is a line of the summary, and a key in JSON. */
#include "cli/git/summary.h"

#include "cli/git/revision.h"
#include "cli/report/output.h"
#include "core/base/names.h"

static const char *listed(const struct words *paths)
{
    return ctd_names_text(program_arena,
                          &(struct ctd_names){paths->items, paths->count, paths->count});
}

static void tell_of(const struct words *paths, const char *key, const char *what)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < paths->count; i++)
        json_array_append_new(list, text_json(paths->items[i]));
    add_to_summary(paths->count ? ctd_format(program_arena, "%s: %s.", what, listed(paths)) : NULL,
                   key, list);
}

void tell_of_files(const struct past *past)
{
    const char *revision = past->revision->name;
    tell_of(&past->new_files, "new_headers",
            ctd_format(program_arena, "Not in '%s', and so new", revision));
    tell_of(&past->lost_files, "removed_headers", "Gone from the working tree");
    tell_of(&past->moved_files, "moved_headers",
            ctd_format(program_arena, "Moved since '%s', from", revision));
    tell_of(&past->borrowed, "generated_headers",
            ctd_format(program_arena,
                       "Not in '%s', so taken as generated and read from the working tree",
                       revision));
    if (past->vanished.count)
        add_unchecked(ctd_format(program_arena,
                                 "%s, which only '%s' has; name a header to compare it",
                                 listed(&past->vanished), revision));
    if (past->unreached.count)
        add_unchecked(ctd_format(program_arena,
                                 "%s, changed but included by none of these files; name a header "
                                 "to compare it",
                                 listed(&past->unreached)));
}
