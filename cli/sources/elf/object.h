/* One ELF file, or one member of an archive, opened together with its debug information. */
#ifndef CLI_ELF_OBJECT_H
#define CLI_ELF_OBJECT_H

#include "cli/base/words.h"
#include "cli/sources/elf/symbols.h"
#include "core/shape/shape.h"

#include <ar.h>
#include <elfutils/libdwfl.h>

#define THIN_ARCHIVE_MAGIC "!<thin>\n"

struct target {
    const char *name; /* as the plugin names it */
    bool is_big_endian;
    enum ctd_float_format long_double; /* where it is wider than a double */
};

/* What a file offers to other files, and what it wants from them. Names have no versions, but for
 * the old ones of a library: "acme_open@ACME_1". They last as long as the process. */
struct linkage {
    struct symbol_table table;
    struct ctd_map exports;      /* of struct ctd_symbol */
    struct ctd_map functions_at; /* from a uint64_t address to the `struct words` exported there */
    struct words offered; /* the exported functions and variables, but not the toolchain's own */
    bool is_unknown;      /* as in an LTO object */
};

struct object {
    const char *name; /* "libacme.a(send.o)" for a member */
    bool is_member;
    bool is_linked;
    struct target target;
    struct linkage linkage;
    Dwarf *dwarf;     /* NULL if there is none */
    const char *lack; /* then why, and the cure */

    struct elf_file file;
    struct elf_file debug_file;
    struct elf_file shared_file; /* what dwz moved out of it */
    Dwfl *session;
    Elf *copy; /* that holds the DWARF, if libdwfl could not relocate it */
    Dwarf *shared_dwarf;
};

/* All false for what is no regular file. */
struct file_kind {
    bool is_compiled; /* so it is not for a compiler. It may be of a format that ctdc cannot read */
    bool is_archive;
    bool is_bpf;
    bool is_go;
    bool is_btf; /* raw, or in an ELF file with no DWARF, which has more types and their places */
};

struct file_kind kind_of_file(const char *path);

/* Takes the descriptor. `object` needs only its name and `is_member`. Fails the command on any
 * damage. */
void open_object(struct object *object, int descriptor);
void close_object(struct object *object);

/* Opens the file, or each member of an archive in turn. */
void visit_objects(const char *path, void (*visit)(void *context, const struct object *object),
                   void *context);

struct target target_of(const struct elf_file *file);

struct linkage linkage_of(const struct elf_file *file);
void add_function_at(struct linkage *linkage, uint64_t address, const char *name);

/* Whether other files can link to a symbol that the DWARF calls external. */
bool is_exported(const struct linkage *linkage, const char *symbol);

/* A file with no name that holds these bytes, which is what libdwfl can read. */
int copy_to_descriptor(const char *name, const char *bytes, size_t size);

/* `bytes` are an archive, and `visit` takes the descriptor. Fails the command on any damage. */
typedef void member_visit(void *context, const char *name, int descriptor);
void visit_members(const char *path, const char *bytes, size_t size, member_visit *visit,
                   void *context);

/* Whether libdwfl left the DWARF unrelocated in its copy of the file, which is NULL if it failed.
 */
bool lacks_relocation(const struct elf_file *file, Elf *relocated);

/* `copy` is a private copy of the file. The addresses of code stay unknown. */
void relocate_dwarf(const struct elf_file *file, Elf *copy);

#endif
