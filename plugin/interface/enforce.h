/* Holds what this compile declares to a locked interface. */
#ifndef CTDC_ENFORCE_H
#define CTDC_ENFORCE_H

#include "plugin/interface/origins.h"
#include "plugin/shapes/shapes.h"

extern "C" {
#include "core/interface/stored/locked.h"
}

/* Gives the location of a place in the lock's text. */
typedef location_t lock_location_fn(const void *context, const char *at);

void enforce_interface(ctd_arena *arena, const ctd_locked_interface &locked, origins *from,
                       lock_location_fn *locate, const void *context);

#endif
