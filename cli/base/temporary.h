/* Files and folders that are removed however the process ends. */
#ifndef CLI_TEMPORARY_H
#define CLI_TEMPORARY_H

#include <signal.h>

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
