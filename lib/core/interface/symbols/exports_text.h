/* The statements of a lock that hold exports. doc/lock-format.md has the grammar. */
#ifndef CTD_EXPORTS_TEXT_H
#define CTD_EXPORTS_TEXT_H

#include "core/interface/symbols/exports.h"
#include "core/lock/scanner.h"

/* Each writes a whole statement. The symbols of a library follow it. */
void ctd_library_write(struct ctd_text *text, const struct ctd_library *library);
void ctd_symbol_write(struct ctd_text *text, const struct ctd_symbol *symbol);

/* Each reads what lies between the word `library` or `symbol` and the semicolon. A symbol is of
 * the last library of `exports`, but is not added. `soname` is the setting of that name, or NULL:
 * version 2 says no more of its one library. */
void ctd_library_read(struct ctd_scanner *scanner, struct ctd_exports *exports);
const struct ctd_symbol *ctd_symbol_read(struct ctd_scanner *scanner, struct ctd_exports *exports,
                                         const char *soname);

#endif
