/* The symbols that an ELF file shares with other files, with their versions. */
#ifndef CLI_ELF_SYMBOLS_H
#define CLI_ELF_SYMBOLS_H

#include "cli/sources/elf/debug_file.h"
#include "core/interface/symbols/exports.h"

struct elf_symbol {
    struct ctd_symbol facts;
    uint64_t address;
    bool is_defined; /* here; a program's copy of a library's variable is not */
    bool is_absolute;
    bool is_weak;
    bool is_used;       /* by a dynamic relocation of this file */
    const char *source; /* the SONAME of the library that must have its version; or NULL */
};

/* All of it lasts as long as the process. */
struct symbol_table {
    struct ctd_library *library; /* of any file; its needs are as the file spells them */
    struct elf_symbol *items;
    uint32_t count;
    uint32_t capacity;
    bool is_library;
    bool is_present;
    bool is_dynamic; /* it is the table that the loader reads */
};

/* A library's dynamic symbols, or else the file's own table. Fails the command on damage. */
struct symbol_table read_symbol_table(const struct elf_file *file);

#endif
