/* What a release's own pkg-config files say of it. */
#ifndef CLI_PC_FILES_H
#define CLI_PC_FILES_H

#include "cli/base/words.h"

struct pc_facts {
    struct words folders; /* of -I, where the release itself has them */
    struct words flags;   /* all others, with those of what it requires */
    const char *version;  /* or NULL */
};

/* `roots` are the folders that hold the release. */
struct pc_facts read_pc_files(const struct words *paths, const struct words *roots);

#endif
