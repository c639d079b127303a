/* The files that `ctdc import` reads. */
#ifndef CLI_SCHEMA_FILE_H
#define CLI_SCHEMA_FILE_H

#include "schema/input/document.h"

/* "-" is standard input. Fails the command on any error. */
struct ctd_schema_file read_schema_file(const char *path);

#endif
