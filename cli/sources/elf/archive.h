/* The members of an archive. */
#ifndef CLI_ELF_ARCHIVE_H
#define CLI_ELF_ARCHIVE_H

#include <ar.h>
#include <stddef.h>

#define THIN_ARCHIVE_MAGIC "!<thin>\n"

/* A file with no name that holds these bytes, which is what libdwfl can read. */
int copy_to_descriptor(const char *name, const char *bytes, size_t size);

/* It takes the descriptor. */
typedef void member_visit(void *context, const char *name, int descriptor);

/* `bytes` start with ARMAG or THIN_ARCHIVE_MAGIC. Fails the command on any damage. */
void visit_members(const char *path, const char *bytes, size_t size, member_visit *visit,
                   void *context);

#endif
