/* Looks where GDB does: beside the file, in its .debug folder, and under /usr/lib/debug. */
#include "cli/sources/elf/debug_file.h"

#include "cli/base/files.h"
#include "cli/base/program.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#define SYSTEM_ROOT "/usr/lib/debug"

struct build_id {
    const void *bytes;
    ssize_t length; /* not positive if there is none */
};

int try_to_open(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

int open_or_fail(const char *path)
{
    const int descriptor = try_to_open(path);
    if (descriptor < 0)
        fail("cannot read '%s': %s", path, strerror(errno));
    return descriptor;
}

void fail_as_cut(const char *name)
{
    fail("'%s' is cut short or damaged; build or copy it again", name);
}

bool open_elf_file(struct elf_file *file, const char *path, int descriptor)
{
    elf_version(EV_CURRENT);
    *file =
        (struct elf_file){path, descriptor, .elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL)};
    if (gelf_getehdr(file->elf, &file->header))
        return true;
    elf_end(file->elf);
    close(descriptor);
    file->elf = NULL;
    return false;
}

void close_elf_file(struct elf_file *file)
{
    if (!file->elf)
        return;
    elf_end(file->elf);
    close(file->descriptor);
    file->elf = NULL;
}

struct elf_section section_at(Elf *elf, size_t index)
{
    struct elf_section section = {.handle = elf_getscn(elf, index)};
    size_t names;
    if (gelf_getshdr(section.handle, &section.header) && !elf_getshdrstrndx(elf, &names))
        section.name = elf_strptr(elf, names, section.header.sh_name);
    section.name = section.name ? section.name : "";
    return section;
}

bool next_section(Elf *elf, struct elf_section *section)
{
    *section = section_at(elf, elf_ndxscn(section->handle) + 1);
    return section->handle;
}

Elf_Scn *find_elf_section(Elf *elf, const char *name)
{
    struct elf_section section = {0};
    while (next_section(elf, &section) && strcmp(section.name, name) != 0)
        ;
    return section.handle;
}

static const char *debug_root(void)
{
    const char *root = getenv("CTDC_DEBUG_DIR");
    return root && *root ? root : SYSTEM_ROOT;
}

static struct build_id build_id_of(Elf *elf)
{
    struct build_id id = {0};
    id.length = dwelf_elf_gnu_build_id(elf, &id.bytes);
    return id;
}

static const char *path_of_id(struct build_id id)
{
    struct ctd_text path = {.arena = program_arena};
    ctd_text_printf(&path, "%s/.build-id/", debug_root());
    for (ssize_t i = 0; i < id.length; i++)
        ctd_text_printf(&path, i ? "%02x" : "%02x/", ((const unsigned char *)id.bytes)[i]);
    ctd_text_puts(&path, ".debug");
    return path.bytes;
}

/* With no build id to go by, `checksum` is that of the whole file, unless it is NULL. */
static bool is_of_build(Elf *elf, struct build_id id, const GElf_Word *checksum)
{
    size_t size;
    if (id.length > 0) {
        const struct build_id own = build_id_of(elf);
        return own.length == id.length && !memcmp(own.bytes, id.bytes, (size_t)id.length);
    }
    const char *bytes = elf_rawfile(elf, &size);
    return !checksum || (bytes && crc32_z(0, (const Bytef *)bytes, size) == *checksum);
}

static bool try_file(const char *path, struct build_id id, const GElf_Word *checksum,
                     struct elf_file *found)
{
    if (!open_elf_file(found, path, try_to_open(path)))
        return false;
    /* A link may have the stripped file's own name. */
    if ((find_elf_section(found->elf, ".debug_info") ||
         find_elf_section(found->elf, ".debug_str") ||
         find_elf_section(found->elf, ".zdebug_info")) &&
        is_of_build(found->elf, id, checksum))
        return true;
    close_elf_file(found);
    return false;
}

bool find_debug_file(const struct elf_file *stripped, struct elf_file *found)
{
    const struct build_id id = build_id_of(stripped->elf);
    GElf_Word checksum;
    const char *link = dwelf_elf_gnu_debuglink(stripped->elf, &checksum);
    if (id.length > 0 && try_file(path_of_id(id), id, NULL, found))
        return true;
    if (!link)
        return false;
    const char *home = real_path(stripped->path);
    const char *const paths[] = {
        path_beside(home, link),
        path_beside(home, formatted(".debug/%s", link)),
        formatted("%s%s", debug_root(), path_beside(home, link)),
    };
    for (size_t i = 0; i < CTD_COUNT_OF(paths); i++)
        if (try_file(paths[i], id, &checksum, found))
            return true;
    return false;
}

const char *describe_debug_file(Elf *stripped)
{
    const struct build_id id = build_id_of(stripped);
    GElf_Word checksum;
    const char *link = dwelf_elf_gnu_debuglink(stripped, &checksum);
    if (link)
        return formatted("its debug file '%s' is missing or of another build", link);
    return id.length > 0 ? formatted("there is no '%s'", path_of_id(id)) : NULL;
}

/* DWARF 5's own form of the link: a version of two bytes, a flag, and then the name. */
static const char *supplementary_name(Elf *elf)
{
    const Elf_Data *data = elf_getdata(find_elf_section(elf, ".debug_sup"), NULL);
    const char *bytes = data && data->d_size > 3 ? data->d_buf : NULL;
    return bytes && !bytes[2] && memchr(bytes + 3, 0, data->d_size - 3) ? bytes + 3 : NULL;
}

bool find_shared_file(const struct elf_file *file, Dwarf *dwarf, struct elf_file *found)
{
    struct build_id id = {0};
    const char *name = NULL;
    id.length = dwelf_dwarf_gnu_debugaltlink(dwarf, &name, &id.bytes);
    if (id.length <= 0 && !(name = supplementary_name(file->elf)))
        return false;
    const char *path = !strncmp(name, SYSTEM_ROOT "/", strlen(SYSTEM_ROOT "/"))
                           ? formatted("%s%s", debug_root(), name + strlen(SYSTEM_ROOT))
                           : path_beside(real_path(file->path), name);
    if (!try_file(path, id, NULL, found) &&
        !(id.length > 0 && try_file(path_of_id(id), id, NULL, found)))
        fail("dwz moved part of the debug information of '%s' to '%s', which is missing or of "
             "another build; install that file",
             file->path, path);
    return true;
}
