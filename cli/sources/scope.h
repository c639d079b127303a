/* Which headers make a library's interface: by default, those in or below the folders of the given
 * files. The rest are somebody else's. */
#ifndef CLI_SCOPE_H
#define CLI_SCOPE_H

#include "cli/base/words.h"
#include "cli/sources/place.h"
#include "core/base/map.h"

struct header_choice {
    struct words patterns; /* if there are any, they stand in for the default */
    struct words excepted;
    bool takes_system_headers;
};

struct scope {
    const struct header_choice *choice;
    struct words files; /* real paths */
    struct words folders;
    const struct ctd_map *names; /* if it is not NULL, it alone decides */
    struct ctd_map verdicts;
    struct words taken;    /* the paths of the headers that were asked about and are in scope */
    struct words left_out; /* the names of those, other than the system's, that are not */
};

struct scope *new_scope(const struct words *files, const struct header_choice *choice);

/* One of exactly these headers: a map from real paths to names, which start at the folders. */
struct scope *scope_of_names(const struct ctd_map *names, const struct words *folders);

/* The header's name from the folder of the given files, or NULL if it is out of scope. */
const char *header_of(struct scope *scope, const struct source_place *place);

/* Whether the patterns let a header at this path be taken. */
bool may_choose(const struct header_choice *choice, const char *path);

/* Fails the command if a pattern matches no header that was taken. */
void require_headers(const struct scope *scope, const struct words *patterns);

/* Whether a pattern matches a header that has that name. */
bool matches_header(const struct scope *scope, const struct words *patterns, const char *header);

#endif
