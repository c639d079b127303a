/* Prints what two files of one program or build see differently. */
#ifndef CLI_REPORT_DISAGREEMENT_H
#define CLI_REPORT_DISAGREEMENT_H

#include "cli/report/output.h"

void print_disagreement(const struct disagreement *found);

#endif
