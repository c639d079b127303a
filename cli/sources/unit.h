/* A translation unit: every named type of some files, and where it is declared. */
#ifndef CLI_UNIT_H
#define CLI_UNIT_H

#include "cli/base/files.h"
#include "cli/base/words.h"
#include "cli/sources/place.h"
#include "core/finding/finding.h"
#include "core/interface/model/interface.h"

struct unit_name {
    const char *text; /* "struct a" or "a_t" */
    uint32_t type;
    const struct unit_name *next; /* of the same type */
};

struct unit {
    struct ctd_table table;
    const char *target;
    struct ctd_map names;
    const struct unit_name **names_of_type;
    struct source_place *type_places;
    struct source_place *member_places;
    /* Empty unless they were asked for. The origin of each declaration is a source_place. */
    struct ctd_interface interface;
    struct ctd_map macro_values;
};

/* Compiles the files together. */
const struct unit *load_unit(const struct words *files, const struct words *flags);

/* Parses what dump_files gives. */
struct unit *read_unit(struct contents dump);

/* The complete type with this name, or CTD_NONE. Any keyword finds a tag, as in a compile. */
uint32_t find_type(const struct unit *unit, const char *name);

/* For a name that the user typed, which may be a bare tag. Fails the command if it is unknown. */
struct ctd_shape require_type(const struct unit *unit, const char *name);

struct source_place locate(const struct unit *unit, struct ctd_place place);

/* For ctd_check, with a unit as the context. */
bool unit_has_name(void *unit, uint32_t type, const char *name);

#endif
