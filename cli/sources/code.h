/* The code in headers that programs compile into themselves: inline functions, templates, macros
 * and initialisers. Each gets a digest that no change of format, comment or local name alters. */
#ifndef CLI_CODE_H
#define CLI_CODE_H

#include "cli/sources/macros.h"
#include "cli/sources/unit.h"

/* Sets the `body`, the `uses` and the `written` of each declaration that has a header. */
void digest_code(const struct macros *macros, struct unit *unit);

#endif
