/* Makes shapes of the records of BTF. libbpf parses the file. */
#ifndef CLI_BINDINGS_BTF_TYPES_H
#define CLI_BINDINGS_BTF_TYPES_H

#include "cli/sources/merge/merge.h"

/* As merge_btf. `is_program` says that the file is an eBPF object. */
const char *merge_btf_types(struct merge *merge, const char *path, bool is_program);

#endif
