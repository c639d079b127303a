/* What passes between two units of a program, and how their views of it differ. */
#ifndef CLI_CROSSING_H
#define CLI_CROSSING_H

#include "cli/interface/gate.h"
#include "cli/sources/dwarf/compiled.h"

/* The two sides of a review: the unit that defines a symbol stands for the current release, and the
 * unit that uses it for the locked one. */
enum {
    DEFINER = CTD_PRODUCER,
    USER = CTD_CONTRACT,
};

struct crossing {
    struct ctd_arena *arena;
    const struct compiled *units[2];
    struct ctd_interface sides[2];
    const char **routes; /* for each of the user's types that crosses, the symbol that takes it */
    struct ctd_names undescribed; /* the classes whose methods the user calls, but only declares */
};

struct crossing *start_crossing(struct ctd_arena *arena, const struct compiled *definer,
                                const struct compiled *user);

/* Adds a function or variable as each side declares it, and the types that it takes across. */
void cross_symbol(struct crossing *crossing, const struct ctd_declaration *definition,
                  const struct ctd_declaration *use);

/* Adds a type of each side that `symbol` takes across, and those that they lead to. */
void cross_types(struct crossing *crossing, const char *symbol, uint32_t defined, uint32_t used);

/* As a release of the definer is reviewed against the user's. `earlier` is a lock whose idioms
 * apply, or NULL. */
struct ctd_breaks review_crossing(struct crossing *crossing, const char *target,
                                  const struct settings *settings,
                                  const struct ctd_locked_interface *earlier);

#endif
