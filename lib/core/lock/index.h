/* What the index of a section shares with those of its blocks. */
#ifndef CTD_LOCK_INDEX_H
#define CTD_LOCK_INDEX_H

#include "core/lock/scanner.h"

/* Moves past the next pair of braces, and all between them. */
void ctd_scan_skip_body(struct ctd_scanner *scanner);

#endif
