/* Enforces locks, which reach the plugin as strings in an attribute. */
#ifndef CTDC_LOCKS_H
#define CTDC_LOCKS_H

#include "plugin/gcc/gcc-compat.h"

extern "C" {
#include "core/lock/section.h"
}

class shapes;
class type_finder;

void register_lock_attribute();

bool has_locks();

/* Those so far that bind this compile. It is for enforce_locks to report any other. */
void list_locks(ctd_arena *arena, vec<ctd_lock_section> *sections);

void enforce_locks(shapes *all, type_finder *finder);

#endif
