/* One type of one file, which may be C, a binary or a lock. */
#ifndef CLI_NAMED_TYPE_H
#define CLI_NAMED_TYPE_H

#include "cli/sources/unit.h"

struct type_source {
    const char *path;
    const struct words *flags;
    /* These two may be NULL. */
    const char *at;          /* the number of a version; by default, the newest */
    const char *target;      /* all or part of a section's name; by default, that of the compiler */
    const struct unit *unit; /* once it is loaded, unless it is a lock */
};

/* The options for those, and their help. */
/* clang-format off */
#define TYPE_SOURCE_OPTIONS(source) \
    {"at", 0, .value = &(source).at}, \
    {"target", 0, .value = &(source).target}

#define TYPE_SOURCE_HELP \
    "  --at NUMBER           of a lock, take this version of the type, and not the newest\n" \
    "  --target TEXT         of a lock, take the section whose name has this in it\n"
/* clang-format on */

struct named_type {
    const struct unit *unit;
    struct ctd_shape shape;
    const char *name;                   /* as C spells it */
    const struct version_mark *version; /* NULL if it has none */
};

/* "struct settings, version 2", or only the name. */
const char *title_of(const struct named_type *type);

bool is_lock_file(const char *path);

/* Fails the command if the file has no such type, or no such version of it. */
struct named_type load_named_type(struct type_source *source, const char *name);

#endif
