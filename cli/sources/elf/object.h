/* One ELF file, or one member of an archive, opened together with its debug information. */
#ifndef CLI_ELF_OBJECT_H
#define CLI_ELF_OBJECT_H

#include "cli/sources/elf/debug_file.h"
#include "cli/sources/elf/linkage.h"
#include "cli/sources/elf/target.h"

#include <elfutils/libdwfl.h>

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

/* Whether it is no text, and so not for a compiler. It may be of a format that ctdc cannot read. */
bool holds_compiled_code(int descriptor);

/* Takes the descriptor. `object` needs only its name and `is_member`. Fails the command on any
 * damage. */
void open_object(struct object *object, int descriptor);
void close_object(struct object *object);

/* Opens the file, or each member of an archive in turn. */
void visit_objects(const char *path, void (*visit)(void *context, const struct object *object),
                   void *context);

#endif
