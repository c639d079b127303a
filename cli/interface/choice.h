/* Which declarations the names and patterns of the options mean. */
#ifndef CLI_CHOICE_H
#define CLI_CHOICE_H

#include "cli/locks/settings.h"

struct chooser {
    const struct settings *settings;
    const struct ctd_interface *interface; /* that has the declarations in question */
    const struct unit *unit;               /* for the other names of a type; or NULL */
    const struct scope *scope;             /* or NULL, and then no header is excepted */
};

/* A symbol also goes by its name without the version, and an enumerator by the name of its enum. */
bool matches_declaration(const struct chooser *chooser, const struct words *patterns,
                         const struct ctd_declaration *declaration);

/* Whether it is left in by --only, --except and --except-headers. A symbol follows its declaration.
 */
bool is_chosen(const struct chooser *chooser, const struct ctd_declaration *declaration);

/* Fails the command if a pattern matches nothing in either, of which the second may be NULL. */
void require_declarations(const char *option, const struct words *patterns, const struct unit *unit,
                          const struct ctd_interface *other);

#endif
