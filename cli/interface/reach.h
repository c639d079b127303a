/* A private member of C++, or what lies in a namespace such as `detail`, belongs to the interface
 * only if something public leads to it. */
#ifndef CLI_REACH_H
#define CLI_REACH_H

#include "cli/sources/unit.h"

/* Returns those that nothing leads to, by their names. Gives the trait CTD_IS_DETAIL. */
struct ctd_map find_unreached(const struct unit *unit);

#endif
