/* BTF, in which eBPF programs and the kernel describe their types. */
#ifndef CLI_BINDINGS_BTF_H
#define CLI_BINDINGS_BTF_H

#include "cli/sources/merge/merge.h"

bool is_btf(const char *path);

/* Adds the types and functions of a file, and returns its target. Of an eBPF object, the types that
 * no map or variable holds are the kernel's, and count as the system's. Fails on any damage. */
const char *merge_btf(struct merge *merge, const char *path);

struct unit *load_btf(const struct words *files);

#endif
