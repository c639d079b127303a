/* The parts of a dump that say where things are. lib/core/shape/dump.h has their form. */
#ifndef CTDC_PLACES_H
#define CTDC_PLACES_H

#include "plugin/gcc/gcc-compat.h"

void write_place(ctd_text *records, location_t location);

/* Where the body or the initialiser of a declaration is, and which names in it are its own. */
void write_code(ctd_text *records, const char *name, tree declaration);

#endif
