/* What attribute handlers note down for the end of parsing.
 *
 * Each list hangs from an identifier that no program can spell. So the garbage collector sees it,
 * and it travels inside a precompiled header, neither of which holds for a plugin's own variables.
 */
#ifndef CTDC_LEDGER_H
#define CTDC_LEDGER_H

#include "plugin/gcc/gcc-compat.h"

#include <initializer_list>

enum class ledger {
    checks,
    probes,
    marked_fields,
    nestings,
    locks,
    descriptions,
    boundaries,
    markers,
    precompiled,
    macro_values,
    versions,
    upgraders,
    upgrades,
};

/* Adds an entry, a TREE_VEC of these items, and returns it. Unless that is a lock, GCC announces
 * its events from then on. */
tree ledger_add(ledger list, std::initializer_list<tree> items);

/* A TREE_LIST of the entries, the newest first. */
tree ledger_newest(ledger list);

void ledger_drop_newest(ledger list);

/* The entries, the oldest first. */
void ledger_read(ledger list, vec<tree> *entries);

tree pack_location(location_t location);
location_t unpack_location(tree packed);

#endif
