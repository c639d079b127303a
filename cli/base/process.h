/* Other programs, which run with no shell, and what is removed however the process ends. */
#ifndef CLI_PROCESS_H
#define CLI_PROCESS_H

#include "cli/base/files.h"
#include "cli/base/words.h"

#include <signal.h>

/* A file with no name that holds `text`, and that a program which is started inherits. */
FILE *temporary_file(const char *text);

/* Reads such a file from its start, and closes it. */
struct contents take_contents(FILE *file);

/* Any file may be NULL. Output then goes to standard error, and the others are inherited. */
struct streams {
    FILE *input;
    FILE *output;
    FILE *errors;
    bool is_detached; /* in a session of its own, so that a signal ends all that it starts */
};

/* Returns whether it succeeded. Fails the command, naming `role`, if it cannot be started. */
bool run_program(const char *role, const struct words *command, struct streams streams);

struct answer {
    bool succeeded;
    struct contents output;
    const char *errors;
};

/* Runs it with `input`, and keeps all that it prints. */
struct answer ask_program(const char *role, const struct words *command, const char *input);

/* The same with no input, and only once for each command. */
struct answer ask_once(const char *role, struct words command);

const char *first_line(const char *text);

/* The program that is running now, as `kill` names it; or 0. A signal that ends this process ends
 * that one first, or it would go on writing. */
extern volatile sig_atomic_t running_program;

/* Blocks them all, and returns the mask to restore. */
sigset_t block_signals(void);

/* The path need not exist yet, nor still. */
void remove_at_exit(const char *path);

/* A new, private folder in `parent`, or for NULL in TMPDIR. Returns its real path. */
const char *temporary_folder(const char *parent);

/* Removes what it can of a file or a folder. It follows no link. */
void remove_tree(const char *path);

#endif
