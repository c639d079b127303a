/* The options of a file, and its bytes. */
#include "adbc/file/file.h"

#include "disk/uri.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct {
    const char *suffix;
    ctdc_format format;
    char delimiter;
} formats[] = {
    {".csv", CTDC_CSV, ','},    {".tsv", CTDC_CSV, '\t'},    {".json", CTDC_JSON, ','},
    {".jsonl", CTDC_JSON, ','}, {".ndjson", CTDC_JSON, ','}, {".parquet", CTDC_PARQUET, ','},
};

static const char *const packed_suffixes[] = {".gz", ".zst", ".zstd"};

static void read_suffix(struct ctd_file *file, bool may_be_packed)
{
    const char *path = file->options->path;
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; may_be_packed && suffix && i < CTD_COUNT_OF(packed_suffixes); i++)
        if (ctd_equal_ignoring_case(suffix, packed_suffixes[i]))
            path = ctd_copy_text(&file->scope->arena, path, strlen(path) - strlen(suffix));
    suffix = strrchr(path, '.');
    file->usual_delimiter = ',';
    for (size_t i = 0; suffix && i < CTD_COUNT_OF(formats); i++) {
        if (ctd_equal_ignoring_case(suffix, formats[i].suffix)) {
            file->format = formats[i].format;
            file->usual_delimiter = formats[i].delimiter;
        }
    }
    if (file->options->format != CTDC_BY_SUFFIX)
        file->format = file->options->format;
}

ctdc_format ctd_format_of_name(const char *path)
{
    struct ctd_file file = {.options = &(ctdc_file){.path = path}};
    read_suffix(&file, false);
    return file.format;
}

bool ctd_has_csv_reading_option(const ctdc_file *options)
{
    return options->decimal_comma || options->decimal_point || options->encoding ||
           options->null_text || options->quote || options->escape || options->header ||
           (options->null_texts && *options->null_texts) || options->date_format;
}

static void check_format(const struct ctd_file *file)
{
    const ctdc_file *options = file->options;
    if (file->format < CTDC_CSV || file->format > CTDC_PARQUET)
        ctd_scope_fail(file->scope, CTDC_INVALID,
                       "the name does not tell the format: end it in .csv, .json or .parquet, or "
                       "set .format to CTDC_CSV, CTDC_JSON or CTDC_PARQUET");
    if (file->format != CTDC_CSV && !file->given &&
        (options->delimiter || options->skip_lines || ctd_has_csv_reading_option(options)))
        ctd_scope_fail(file->scope, CTDC_INVALID, "an option is set that only applies to CSV");
    if ((options->quote && strlen(options->quote) > 1) ||
        (options->escape && strlen(options->escape) > 1))
        ctd_scope_fail(file->scope, CTDC_INVALID,
                       ".quote and .escape are one character, or \"\" for none");
    if (options->decimal_comma && options->decimal_point)
        ctd_scope_fail(file->scope, CTDC_INVALID,
                       "a decimal comma and a decimal point are both set");
    if (options->date_format && ctd_date_format_problem(options->date_format))
        ctd_scope_fail(file->scope, CTDC_INVALID, "the format of dates %s",
                       ctd_date_format_problem(options->date_format));
}

const ctdc_file *ctd_file_options(struct ctd_scope *scope, const ctdc_file *given)
{
    const ctdc_file *options =
        ctd_scope_options(scope, given, offsetof(ctdc_file, quote), sizeof *given, "ctdc_file");
    if (!options->path || !*options->path)
        ctd_scope_fail(scope, CTDC_INVALID, "a ctdc_file needs a .path");
    if (strstr(options->path, "://") && ctd_is_uri(options->path))
        ctd_scope_fail(scope, CTDC_INVALID, "%s is a URI, and a ctdc_file must be a local file",
                       ctd_uri_label(&scope->arena, options->path));
    return options;
}

static struct ctd_file *new_file(struct ctd_scope *scope, const ctdc_file *given,
                                 bool may_be_packed)
{
    const ctdc_file *options = ctd_file_options(scope, given);
    if (!scope->subject)
        scope->subject = options->path;
    struct ctd_file *file = ctd_alloc(&scope->arena, 1, sizeof *file);
    file->scope = scope;
    file->options = options;
    read_suffix(file, may_be_packed);
    return file;
}

struct ctd_file *ctd_file_new(struct ctd_scope *scope, const ctdc_file *options)
{
    struct ctd_file *file = new_file(scope, options, false);
    check_format(file);
    return file;
}

static int open_regular(const struct ctd_file *file)
{
    struct ctd_scope *scope = file->scope;
    int *descriptor = ctd_scope_descriptor(scope);
    struct stat facts;
    *descriptor = open(file->options->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (*descriptor < 0 || fstat(*descriptor, &facts))
        ctd_scope_fail_errno(scope, "open it");
    if (!S_ISREG(facts.st_mode))
        ctd_scope_fail(
            scope, CTDC_INVALID,
            "is not a regular file, so it cannot be read once for names and again for rows");
    return *descriptor;
}

static void take_descriptor(struct ctd_file *file, int descriptor)
{
    struct ctd_scope *scope = file->scope;
    struct stat facts;
    if (fstat(descriptor, &facts))
        ctd_scope_fail_errno(scope, "read it");
    file->descriptor = descriptor;
    file->size = facts.st_size;
}

/* As in browsers, Latin-1 is read as Windows extends it: no text has the controls in between. */
static void choose_encoding(struct ctd_file *file)
{
    static const char *const latin[] = {"latin-1", "latin1", "iso-8859-1"};
    const char *encoding = file->options->encoding;
    if (!encoding || file->format != CTDC_CSV || ctd_equal_ignoring_case(encoding, "utf-8"))
        return;
    for (size_t i = 0; i < CTD_COUNT_OF(latin); i++)
        encoding = ctd_equal_ignoring_case(encoding, latin[i]) ? "cp1252" : encoding;
    take_descriptor(file, ctd_recoded(file->scope, file->descriptor, encoding));
}

void ctd_file_open(struct ctd_file *file)
{
    take_descriptor(file, open_regular(file));
}

static ctdc_format format_of_content(const char *start)
{
    const char first = start[strspn(start, "\xef\xbb\xbf \t\r\n")];
    return !strncmp(start, "PAR1", 4)     ? CTDC_PARQUET
           : first == '{' || first == '[' ? CTDC_JSON
                                          : CTDC_CSV;
}

struct ctd_file *ctd_file_to_read(struct ctd_scope *scope, const ctdc_file *options,
                                  const char *const *given)
{
    struct ctd_file *file = new_file(scope, options, true);
    const bool is_standard_input = !strcmp(file->options->path, "-");
    file->given = given;
    file->is_source = true;
    take_descriptor(file, ctd_unpacked(scope, is_standard_input ? ctd_spooled(scope, STDIN_FILENO)
                                                                : open_regular(file)));
    if (is_standard_input && file->format == CTDC_BY_SUFFIX)
        file->format = format_of_content(ctd_file_peek(file, 0));
    check_format(file);
    choose_encoding(file);
    return file;
}

const char *ctd_file_peek(const struct ctd_file *file, off_t offset)
{
    char *bytes = ctd_alloc(&file->scope->arena, CTD_PEEKED_BYTES + 1, 1);
    (void)ctd_read_at(file->scope, file->descriptor, bytes, CTD_PEEKED_BYTES, offset);
    return bytes;
}

bool ctd_file_contains(const struct ctd_file *file, const char *text)
{
    const size_t size = strlen(text);
    char *block = ctd_alloc_raw(&file->scope->arena, CTD_PEEKED_BYTES, 1);
    size_t length;
    for (off_t at = 0;
         (length = ctd_read_at(file->scope, file->descriptor, block, CTD_PEEKED_BYTES, at)) >= size;
         at += (off_t)(length - size + 1)) {
        const char *end = block + length - size + 1;
        for (const char *hit = block; (hit = memchr(hit, *text, (size_t)(end - hit))); hit++)
            if (!memcmp(hit, text, size))
                return true;
    }
    return false;
}

bool ctd_file_is_given(const struct ctd_file *file, const char *column)
{
    for (const char *const *name = file->given; name && *name; name++)
        if (ctd_equal_ignoring_case(*name, column))
            return true;
    return false;
}
