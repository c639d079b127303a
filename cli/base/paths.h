/* Paths, and the folders that they name. */
#ifndef CLI_PATHS_H
#define CLI_PATHS_H

#include "cli/base/files.h"
#include "cli/base/words.h"

const char *join_path(const char *folder, const char *name);
const char *folder_of(const char *path);

/* Absolute, with no "." or "..", and with its links left as they are. */
const char *absolute_path(const char *path);

/* A link counts, even if it leads nowhere. */
bool exists(const char *path);

/* These two follow links. */
bool is_folder(const char *path);
bool is_file(const char *path);

/* By its suffix. */
bool is_header(const char *path);

/* What the link holds, or NULL if it is no link. */
const char *link_target(const char *path);

bool same_contents(const char *left, const char *right);

/* Makes it, and the folders on the way. Fails the command if it cannot. */
void make_folder(const char *path);

/* The names in a folder, sorted. There are none if it cannot be read. */
struct words names_in(const char *folder);

/* All below a folder that is no folder itself, as paths from there. No link is followed. */
struct words files_below(const char *folder);

#endif
