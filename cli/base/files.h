/* Whole files, in and out. Each function fails the command on any error. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include <stddef.h>
#include <stdio.h>

struct contents {
    const char *bytes; /* followed by a NUL, and aligned for any integer */
    size_t length;
};

/* "-" is standard input. */
struct contents read_file(const char *path);
struct contents read_stream(FILE *stream, const char *name);

/* Replaces the file whole or not at all. NULL and "-" are standard output. */
void write_file(const char *path, const char *text);

#endif
