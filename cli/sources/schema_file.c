/* Gets the bytes in which a schema lies. */
#include "cli/sources/schema_file.h"

#include "cli/base/files.h"
#include "cli/base/program.h"
#include "schema/model/names.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file of data may be vast, and only its start is needed. It is mapped, so the rest is not read.
 */
static struct contents map_file(const char *path)
{
    struct stat status;
    if (!strcmp(path, "-") || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return read_file(path);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    const void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (descriptor >= 0)
        close(descriptor);
    return bytes == MAP_FAILED ? read_file(path) : (struct contents){bytes, (size_t)status.st_size};
}

struct ctd_schema_file read_schema_file(const char *path)
{
    const struct contents contents = map_file(path);
    return (struct ctd_schema_file){strcmp(path, "-") != 0 ? path : "<stdin>",
                                    ctd_name_from_path(program_arena, path), contents.bytes,
                                    contents.length};
}
