/* What an ELF file offers to other files, and what it wants from them. */
#ifndef CLI_ELF_LINKAGE_H
#define CLI_ELF_LINKAGE_H

#include "cli/base/words.h"
#include "core/base/map.h"

#include <gelf.h>

/* Names have no versions. They last as long as the process. */
struct linkage {
    struct ctd_map exports;
    struct ctd_map functions_at; /* from a uint64_t address to the `struct words` exported there */
    struct words offered; /* the exported functions and variables, but not the toolchain's own */
    struct words imports;
    bool is_library;
    bool is_unknown; /* as in an LTO object */
};

struct linkage linkage_of(Elf *elf);

void add_function_at(struct linkage *linkage, uint64_t address, const char *name);

/* Whether other files can link to a symbol that the DWARF calls external. */
bool is_exported(const struct linkage *linkage, const char *symbol);

#endif
