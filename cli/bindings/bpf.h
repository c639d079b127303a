/* Holds eBPF programs to their user-space side. They share no symbol, so types pair by name. */
#ifndef CLI_BINDINGS_BPF_H
#define CLI_BINDINGS_BPF_H

#include "cli/base/program.h"
#include "cli/base/words.h"

/* Takes the eBPF objects out of `files`, checks each against the rest, and adds a line for each to
 * the summary. False, with nothing done, unless there are files of both kinds. */
bool agree_with_bpf(struct words *files, const struct words *except, enum exit_code *code);

#endif
