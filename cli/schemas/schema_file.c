/* Gets the bytes in which a schema lies. What needs the data engines is asked of ctdc-data. */
#include "cli/schemas/schema_file.h"

#include "cli/base/data_options.h"
#include "cli/base/process.h"
#include "cli/base/program.h"
#include "disk/uri.h"
#include "schema/input/json_text.h"
#include "schema/model/names.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

/* Open at its start. A pipe is copied, as only then can it be read twice. */
static FILE *open_seekable(const char *path)
{
    struct stat status;
    const bool is_regular =
        strcmp(path, "-") != 0 && !stat(path, &status) && S_ISREG(status.st_mode);
    const struct contents piped = is_regular ? (struct contents){"", 0} : read_file(path);
    FILE *file = is_regular ? fopen(path, "rb") : tmpfile();
    if (!file || fwrite(piped.bytes, 1, piped.length, file) != piped.length ||
        fseek(file, 0, SEEK_SET) != 0)
        fail("cannot read '%s': %s", path, strerror(errno));
    return file;
}

/* A file of data may be vast, and only its start is needed. Mapped, the rest is not read. */
static struct contents mapped(FILE *file, const char *path)
{
    struct stat status;
    const void *bytes = fstat(fileno(file), &status) ? MAP_FAILED
                                                     : mmap(NULL, (size_t)status.st_size, PROT_READ,
                                                            MAP_PRIVATE, fileno(file), 0);
    return bytes == MAP_FAILED ? read_stream(file, path)
                               : (struct contents){bytes, (size_t)status.st_size};
}

static struct contents unpacked(FILE *file, const char *path)
{
    struct ctd_text text = {.arena = program_arena};
    gzFile packed = gzdopen(dup(fileno(file)), "rb");
    char block[BUFSIZ];
    int length;
    while ((length = gzread(packed, block, sizeof block)) > 0 && text.length < INT_MAX / 2)
        ctd_text_add(&text, block, (size_t)length);
    if (gzclose(packed) != Z_OK || length)
        fail("cannot decompress '%s': it is cut short, damaged or larger than 1 GiB", path);
    return (struct contents){ctd_text_string(&text), text.length};
}

static struct contents ask_data_program(const char *job, const struct words *arguments, FILE *input)
{
    const struct streams streams = {input, temporary_file(""), .errors = temporary_file("")};
    const struct words command = both_words(WORDS(find_data_program(), job), *arguments);
    const bool succeeded = run_program("the data program", &command, streams);
    const struct contents messages = take_contents(streams.errors);
    (void)fputs(messages.bytes, stderr);
    if (!succeeded && !messages.length)
        fail("'%s' stopped without saying why", *command.items);
    if (!succeeded)
        exit(EXIT_CANNOT_CHECK);
    return take_contents(streams.output);
}

static struct ctd_schema_file schema_file(const char *path, struct contents contents)
{
    return (struct ctd_schema_file){strcmp(path, "-") != 0 ? path : "<stdin>",
                                    ctd_name_from_path(program_arena, path), contents.bytes,
                                    contents.length};
}

static void refuse_uri(const char *path)
{
    if (ctd_is_uri(path))
        fail("cannot import %s, as only local files can be imported. Save its schema, or some of "
             "its rows as CSV or Parquet",
             ctd_uri_label(program_arena, path));
}

struct ctd_schema_file read_schema_file(const char *path)
{
    refuse_uri(path);
    FILE *file = open_seekable(path);
    struct contents contents = mapped(file, path);
    const char *label = schema_file(path, contents).path;
    if (ctd_has_start(contents.bytes, contents.length, "\x1f\x8b"))
        contents = unpacked(file, label);
    else if (ctd_has_start(contents.bytes, contents.length, "PAR1") ||
             ctd_has_start(contents.bytes, contents.length, "PARE"))
        contents = ask_data_program("describe", &(struct words){&label, 1, 1}, file);
    (void)fclose(file);
    return schema_file(path, contents);
}

struct ctd_schema_file infer_schema(const struct words *data, const struct words *options)
{
    const struct words arguments = both_words(*options, *data);
    FOR_EACH (operand, *data)
        refuse_uri(operand);
    char *path = ctd_copy_text(program_arena, *data->items, strlen(*data->items));
    for (size_t end = strlen(path); end > 1 && path[end - 1] == '/';)
        path[--end] = '\0';
    return schema_file(path, ask_data_program("infer", &arguments, NULL));
}
