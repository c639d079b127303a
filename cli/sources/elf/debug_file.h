/* ELF files on this machine's disks, and the debug files that belong to them. */
#ifndef CLI_ELF_DEBUG_FILE_H
#define CLI_ELF_DEBUG_FILE_H

#include <elfutils/libdw.h>
#include <gelf.h>
#include <stdbool.h>

struct elf_file {
    const char *path;
    int descriptor;
    Elf *elf; /* NULL unless it is open */
    GElf_Ehdr header;
};

struct elf_section {
    Elf_Scn *handle;
    GElf_Shdr header;
    const char *name; /* never NULL */
};

/* -1 on failure. Neither of these two waits for the writer of a pipe. */
int try_to_open(const char *path);
int open_or_fail(const char *path);
_Noreturn void fail_as_cut(const char *name);

/* Takes the descriptor, which may be -1. False, with all closed, if it is no ELF file. */
bool open_elf_file(struct elf_file *file, const char *path, int descriptor);
void close_elf_file(struct elf_file *file);

/* All blank if there is none. */
struct elf_section section_at(Elf *elf, size_t index);

/* Moves to the next one; start from `{0}`. False after the last. */
bool next_section(Elf *elf, struct elf_section *section);

/* NULL if there is none. */
Elf_Scn *find_elf_section(Elf *elf, const char *name);

/* Follows the build id or .gnu_debuglink, and takes only a file of the same build. */
bool find_debug_file(const struct elf_file *stripped, struct elf_file *found);

/* What that looked for in vain, in words; or NULL. */
const char *describe_debug_file(Elf *stripped);

/* False if the DWARF shares nothing through dwz. Fails the command if that file is missing. */
bool find_shared_file(const struct elf_file *file, Dwarf *dwarf, struct elf_file *found);

#endif
