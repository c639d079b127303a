/* The relocations of an object's DWARF, for the machines that libdwfl does not know. */
#ifndef CLI_ELF_RELOCATIONS_H
#define CLI_ELF_RELOCATIONS_H

#include "cli/sources/elf/debug_file.h"

/* Whether libdwfl left them undone in `relocated`, its copy of the file. That is NULL if it failed.
 */
bool lacks_relocation(const struct elf_file *file, Elf *relocated);

/* `copy` is a private copy of the file. The addresses of code stay unknown. */
void relocate_dwarf(const struct elf_file *file, Elf *copy);

#endif
