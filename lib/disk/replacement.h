/* Replaces a file whole or not at all: a hidden draft is written beside it, and then takes its
 * place in one step. The command and libctdc-adbc both write their files this way.
 *
 * A function that fails returns the end of "cannot ...", and sets errno. Success is NULL. */
#ifndef CTD_REPLACEMENT_H
#define CTD_REPLACEMENT_H

#include "core/base/arena.h"

#include <stdbool.h>
#include <sys/stat.h>

struct ctd_replacement {
    struct ctd_arena *arena;
    const char *destination; /* with symbolic links followed, even to a file that is not there */
    bool exists;
    struct stat old;   /* the destination as it was, if it exists */
    const char *draft; /* NULL until it has a name, and again once it is in place */
    int descriptor;    /* of the draft */
};

/* Finds what `path` names. It changes nothing. */
const char *ctd_replacement_find(struct ctd_replacement *replacement, struct ctd_arena *arena,
                                 const char *path);

/* False for a folder, a device, a pipe, or an open descriptor such as /dev/stdout. */
bool ctd_replacement_is_possible(const struct ctd_replacement *replacement);

/* A program that can remove files however it ends sets this, to hear of each draft's name. Without
 * it a draft has no name, which not every disk allows. */
extern void (*ctd_on_draft)(const char *path);

/* Makes the draft, which is empty. */
const char *ctd_replacement_begin(struct ctd_replacement *replacement);

/* Adds bytes at the end of the draft. */
const char *ctd_replacement_add(const struct ctd_replacement *replacement, const void *bytes,
                                size_t length);

/* Puts the draft in place, with the owner, permissions and ACL of the old file. Unless it
 * `may_overwrite`, it fails with EEXIST if the destination has appeared meanwhile. */
const char *ctd_replacement_finish(struct ctd_replacement *replacement, bool may_overwrite);

/* Closes the draft, and removes it unless it is in place. A zeroed replacement is left alone. */
void ctd_replacement_end(struct ctd_replacement *replacement);

/* To any file. False, with errno set, if it cannot. */
bool ctd_write_all(int descriptor, const void *bytes, size_t length);

#endif
