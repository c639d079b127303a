/* What the dynamic loader gives a program that was linked to one release, when it runs with
 * another. */
#ifndef CTD_BINDING_H
#define CTD_BINDING_H

#include "core/interface/symbols/exports.h"

/* The exports of two releases, of which either may be unknown. */
struct ctd_upgrade {
    const struct ctd_exports *was;
    const struct ctd_exports *now;
};

struct ctd_binding {
    const struct ctd_symbol *was; /* what it was linked to; NULL if nothing, or if unknown */
    const struct ctd_symbol *now; /* what it gets; likewise */
    bool is_superseded;           /* new programs get another version, so headers describe that */
};

/* Of a reference to a name, which has no version. */
struct ctd_binding ctd_bind_name(struct ctd_upgrade upgrade, const char *name);

/* What a reference to this old symbol gets, or NULL. */
const struct ctd_symbol *ctd_bind_symbol(struct ctd_upgrade upgrade, const struct ctd_symbol *was);

/* The new release of an old library, or NULL. */
const struct ctd_library *ctd_successor_of(struct ctd_upgrade upgrade,
                                           const struct ctd_library *was);

/* Whether built programs go on loading the old file, since the new one has another SONAME. */
bool ctd_has_new_soname(struct ctd_upgrade upgrade, const struct ctd_library *was);

/* Whether that holds for each library that exported `name`. If none did, as with the name of a
 * type, it must hold for all. */
bool ctd_is_under_new_soname(struct ctd_upgrade upgrade, const char *name);

#endif
