/* What an ELF file offers to other files, and what it wants from them. */
#ifndef CLI_ELF_LINKAGE_H
#define CLI_ELF_LINKAGE_H

#include "cli/base/words.h"
#include "cli/sources/elf/symbols.h"

/* Names have no versions, but for the old ones of a library: "acme_open@ACME_1". They last as long
 * as the process. */
struct linkage {
    struct symbol_table table;
    struct ctd_map exports;      /* of struct ctd_symbol */
    struct ctd_map functions_at; /* from a uint64_t address to the `struct words` exported there */
    struct words offered; /* the exported functions and variables, but not the toolchain's own */
    bool is_library;
    bool is_unknown; /* as in an LTO object */
};

struct linkage linkage_of(const struct elf_file *file);

void add_function_at(struct linkage *linkage, uint64_t address, const char *name);

/* Whether other files can link to a symbol that the DWARF calls external. */
bool is_exported(const struct linkage *linkage, const char *symbol);

#endif
