/* CTDC_VERSIONED: the marks of a translation unit, and their check against a lock. */
#ifndef CTDC_VERSIONS_H
#define CTDC_VERSIONS_H

#include "plugin/gcc/gcc-compat.h"

extern "C" {
#include "core/history/verdict.h"
}

struct version_mark {
    tree type;
    uint64_t number;
    const char *spelling; /* of the number */
    location_t location;
};

void register_version_attribute();

/* Those so far. A type that is stored in several places has one for each, under its own typedef. */
void list_version_marks(vec<version_mark> *marks);

/* The mark that has this very name, or else the only one of its type. Reports why there is none. */
bool find_version_mark(tree type, const char *macro, location_t location, version_mark *found);

/* Those under the mark's own name, or else under any name of its type that no other mark has. */
ctd_versions versions_of_mark(ctd_arena *arena, const ctd_versions &all, const version_mark &mark);

/* For the attributes of versions: a whole number that is not negative. */
bool read_version_number(tree argument, uint64_t *number);

#endif
