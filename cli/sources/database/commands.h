/* A compilation database: the file compile_commands.json that CMake, Meson and Bear write. */
#ifndef CLI_DATABASE_COMMANDS_H
#define CLI_DATABASE_COMMANDS_H

#include "cli/base/words.h"

struct compile_command {
    const char *directory;
    const char *file;      /* as resolve_path gives it */
    struct words compiler; /* without a launcher such as ccache */
    struct words flags;    /* without the file, and without those that write anything */
    const char *operand;   /* the file, as the command names it */
    const char *output;    /* or NULL */
};

struct compile_commands {
    struct compile_command *items;
    uint32_t count;
    uint32_t capacity;
    struct words skipped; /* the files in languages other than C and C++ */
};

/* `path` is the file or its folder. Fails the command on any damage. */
struct compile_commands read_compile_commands(const char *path);

/* What only `own` has of its compiler and flags. An option and its value count as one. */
struct words flags_apart(const struct compile_command *own, const struct compile_command *other);

#endif
