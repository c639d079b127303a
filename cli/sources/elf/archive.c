/* libelf reads no thin archive, which is what Meson makes, and stops in silence at a cut. */
#include "cli/sources/elf/object.h"

#include "cli/base/files.h"
#include "cli/base/program.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int copy_to_descriptor(const char *name, const char *bytes, size_t size)
{
    const int descriptor = memfd_create("member", MFD_CLOEXEC);
    if (descriptor < 0 || write(descriptor, bytes, size) != (ssize_t)size)
        fail("cannot unpack '%s': %s", name, strerror(errno));
    return descriptor;
}

/* A name is in the header, as "send.o/", or at an offset into the table of long names, as "/18". */
static const char *member_name(const struct ar_hdr *header, const char *long_names)
{
    const char *field = ctd_copy_text(program_arena, header->ar_name, sizeof header->ar_name);
    const char *digits = field + 1;
    uint64_t offset;
    if (*field != '/' || !ctd_read_number(&digits, &offset) || offset >= strlen(long_names))
        return ctd_copy_text(program_arena, field, strcspn(field, "/"));
    const size_t length = strcspn(long_names + offset, "\n");
    return ctd_copy_text(program_arena, long_names + offset, length ? length - 1 : 0);
}

void visit_members(const char *path, const char *bytes, size_t size, member_visit *visit,
                   void *context)
{
    const bool is_thin = !memcmp(bytes, THIN_ARCHIVE_MAGIC, SARMAG);
    const char *long_names = "";
    for (size_t at = SARMAG; at < size; at += at % 2) {
        const struct ar_hdr *header = (const struct ar_hdr *)(bytes + at);
        if (size - at < sizeof *header || memcmp(header->ar_fmag, ARFMAG, 2) != 0)
            fail_as_cut(path);
        const bool is_table = header->ar_name[0] == '/' && !ctd_is_digit(header->ar_name[1]);
        const char *digits = header->ar_size;
        uint64_t length = 0;
        at += sizeof *header;
        if ((is_table || !is_thin) && (!ctd_read_number(&digits, &length) || length > size - at))
            fail_as_cut(path);
        if (is_table && header->ar_name[1] == '/')
            long_names = ctd_copy_text(program_arena, bytes + at, length);
        if (!is_table) {
            const char *member = member_name(header, long_names);
            const char *name =
                is_thin ? path_beside(path, member) : formatted("%s(%s)", path, member);
            visit(context, name,
                  is_thin ? open_or_fail(name) : copy_to_descriptor(name, bytes + at, length));
        }
        at += length;
    }
}
