/* Hands the types of a translation unit to the ctdc command, in place of checking anything. */
#ifndef CTDC_DUMP_H
#define CTDC_DUMP_H

void dump_types(const char *path);

#endif
