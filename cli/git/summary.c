/* Each list is a line of the summary, and a key in JSON. */
#include "cli/git/past.h"

#include "cli/report/output.h"

static void tell_of(const struct words *paths, const char *key, const char *what)
{
    add_to_summary(paths->count ? formatted("%s: %s.", what, names_text(paths)) : NULL, key,
                   words_json(paths));
}

void tell_of_files(const struct past *past)
{
    const char *revision = past->revision->name;
    tell_of(&past->new_files, "new_headers", formatted("Not in '%s', and so new", revision));
    tell_of(&past->lost_files, "removed_headers", "Gone from the working tree");
    tell_of(&past->moved_files, "moved_headers", formatted("Moved since '%s', from", revision));
    tell_of(
        &past->borrowed, "generated_headers",
        formatted("Not in '%s', so taken as generated and read from the working tree", revision));
    if (past->vanished.count)
        add_unchecked(formatted("%s, which only '%s' has; name a header to compare it",
                                names_text(&past->vanished), revision));
    if (past->unreached.count)
        add_unchecked(formatted("%s, changed but included by none of these files; name a header "
                                "to compare it",
                                names_text(&past->unreached)));
}
