/* Whole files, in and out. Each function fails the command on any error. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

struct contents {
    const char *bytes; /* followed by a NUL, and aligned for any integer */
    size_t length;
};

/* "-" is standard input. */
struct contents read_file(const char *path);
struct contents read_stream(FILE *stream, const char *name);

/* NULL, "-" and "/dev/stdout" name it. */
bool is_standard_output(const char *path);

/* True for what can be written to, but not read back or replaced: standard output, another open
 * descriptor, a device or a pipe. */
bool is_stream(const char *path);

/* `name` as seen from the folder of the file `path`. */
const char *path_beside(const char *path, const char *name);

/* One spelling for each file: from the current folder if it is in there, else from the root. */
const char *resolve_path(const char *directory, const char *path);

/* True for a C or C++ file that is compiled, as against a header. */
bool is_source_file(const char *path);

/* Replaces the file whole or not at all, or adds to a stream. */
void write_file(const char *path, const char *text);

/* Absolute, and with no links in the part of it that exists. */
const char *real_path(const char *path);

/* The rest of `path` if it lies below `folder`, else NULL. Both are real paths. */
const char *path_below(const char *folder, const char *path);

/* The same, but it is "" for the folder itself. */
const char *path_within(const char *folder, const char *path);

/* Waits until no other ctdc is changing a file of this folder, and keeps them out until exit. */
void take_turn_at(const char *path);

#endif
