/* What only a program can arrange: streams that fail or have odd batches, a destination that
 * changes during the run, threads, and allocations that fail. */
#include "ctdc.adbc/support/rows.h"
#include "support/check.h"

#include <ctdc/adbc.h>
#include <ctdc/pipeline.h>

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/* ---- ctdc is linked statically, with its allocations wrapped. The engines' are not. ---- */

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);

static _Atomic long allocations, failing, live;

static void *counted(void *memory)
{
    live += memory != NULL;
    return memory;
}

void *__wrap_malloc(size_t size)
{
    return ++allocations == failing ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return ++allocations == failing ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *memory, size_t size)
{
    if (!memory)
        return __wrap_malloc(size);
    return ++allocations == failing ? NULL : __real_realloc(memory, size);
}

void __wrap_free(void *memory)
{
    live -= memory != NULL;
    __real_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* ---- A source of numbered rows, in batches of the given sizes. A size of -1 fails. ---- */

struct numbered {
    bool odd;
    int64_t id;
    CTDC_LIST(maybe_int32) digits;
    maybe_string word;
};

struct generator {
    const int *sizes;
    const int *end;
    int64_t next;
    const ctdc_pin *pin;
    ctdc_writer *writer;
};

static struct numbered row_numbered(int64_t id)
{
    static maybe_int32 digits[] = {{true, 1}, {false, 0}, {true, 3}};
    static const char *const words[] = {"a word that is too long to be inlined", NULL, "", "b",
                                        "c"};
    return (struct numbered){id % 2, id, {digits, (size_t)id % 4}, words[id % 5]};
}

static int generated_schema(struct ArrowArrayStream *stream, struct ArrowSchema *schema)
{
    const struct generator *generator = stream->private_data;
    return ctdc_pin_schema(generator->pin, schema, NULL) ? ENOMEM : 0;
}

static int generate(struct ArrowArrayStream *stream, struct ArrowArray *batch)
{
    static _Thread_local struct numbered rows[5000];
    struct generator *generator = stream->private_data;
    batch->release = NULL;
    if (generator->sizes == generator->end)
        return 0;
    const int size = *generator->sizes++;
    if (size < 0)
        return EIO;
    for (int i = 0; i < size; i++)
        rows[i] = row_numbered(generator->next++);
    return ctdc_writer_write(generator->writer, rows, (size_t)size, sizeof *rows, batch, NULL);
}

static const char *generator_error(struct ArrowArrayStream *stream)
{
    (void)stream;
    return "the cable came out";
}

static void release_generator(struct ArrowArrayStream *stream)
{
    ctdc_writer_free(((struct generator *)stream->private_data)->writer);
    stream->release = NULL;
}

static ctdc_status open_generator(void *context, const ctdc_request *request,
                                  struct ArrowArrayStream *output, ctdc_report **report)
{
    struct generator *generator = context;
    generator->pin = request->pin;
    *output = (struct ArrowArrayStream){generated_schema, generate, generator_error,
                                        release_generator, generator};
    return ctdc_writer_new(request->pin, &generator->writer, report);
}

static ctdc_status write_numbered(const ctdc_sink *sink, const int *sizes, size_t count,
                                  ctdc_report **report)
{
    struct generator generator = {.sizes = sizes, .end = sizes + count};
    const ctdc_source source = {
        .size = sizeof source, .context = &generator, .open = open_generator};
    CTDC_SOURCE(input, &source, struct numbered);
    CTDC_PASS_THROUGH(same, input);
    CTDC_SINK(job, same, sink, CTDC_OVERWRITE, struct numbered, exact);
    return CTDC_RUN(job, NULL, report);
}

static ctdc_action verify_row(const struct numbered *in, struct numbered *out, ctdc_call *call)
{
    (void)out;
    int64_t *count = ctdc_call_context(call);
    const struct numbered row = row_numbered((*count)++);
    bool same = in->id == row.id && in->odd == row.odd && in->digits.count == row.digits.count &&
                (in->word && row.word ? !strcmp(in->word, row.word) : in->word == row.word);
    for (size_t i = 0; same && i < row.digits.count; i++)
        same = in->digits.items[i].present == row.digits.items[i].present &&
               in->digits.items[i].value == row.digits.items[i].value;
    return same ? CTDC_SKIP : CTDC_STOP;
}

/* How many rows the source has, or -1 unless all are as they were generated. */
static int64_t count_numbered(const ctdc_source *source, const char *scratch)
{
    const ctdc_file nowhere = {.size = sizeof nowhere, .path = scratch, .format = CTDC_PARQUET};
    const ctdc_sink sink = ctdc_file_sink(&nowhere);
    int64_t count = 0;
    CTDC_SOURCE(input, source, struct numbered);
    CTDC_TRANSFORM(verified, input, verify_row, &count, struct numbered);
    CTDC_SINK(job, verified, &sink, CTDC_OVERWRITE, struct numbered, exact);
    return CTDC_RUN(job, NULL, NULL) == CTDC_OK ? count : -1;
}

static const int odd_sizes[] = {0, 5000, 0, 1, 2049, 0};

static void check_streams(const char *name, ctdc_source source, ctdc_sink sink)
{
    char title[100];
    (void)snprintf(title, sizeof title, "%s: empty and large batches", name);
    check(title, write_numbered(&sink, odd_sizes, 6, NULL) == CTDC_OK &&
                     count_numbered(&source, "scratch") == 7050);
    ctdc_report *report = NULL;
    (void)snprintf(title, sizeof title, "%s: a stream that fails half way changes nothing", name);
    check(title, write_numbered(&sink, (int[]){3000, -1, 5}, 3, &report) == CTDC_FAILED &&
                     strstr(ctdc_report_text(report), "the cable came out") &&
                     count_numbered(&source, "scratch") == 7050);
    ctdc_report_free(report);
}

static void *write_and_read(void *path)
{
    const ctdc_file file = {.size = sizeof file, .path = path};
    const ctdc_source source = ctdc_file_source(&file);
    const ctdc_sink sink = ctdc_file_sink(&file);
    const bool works = write_numbered(&sink, odd_sizes, 6, NULL) == CTDC_OK &&
                       count_numbered(&source, "scratch") == 7050;
    return works ? path : NULL;
}

static void check_threads(void)
{
    static char paths[][16] = {"a.parquet", "b.json", "c.parquet"};
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        if (pthread_create(&threads[i], NULL, write_and_read, paths[i]))
            abort();
    int working = 0;
    for (int i = 0; i < 3; i++) {
        void *result;
        working += !pthread_join(threads[i], &result) && result;
    }
    check("three pipelines at once", working == 3);
}

/* ---- Pipelines of people ---- */

static void put(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    if (!file || fputs(text, file) < 0 || fclose(file))
        abort();
}

static bool has(const char *path, const char *text)
{
    char actual[100] = "";
    FILE *file = fopen(path, "r");
    return file && fread(actual, 1, sizeof actual - 1, file) && !fclose(file) &&
           !strcmp(actual, text);
}

static const char intruder[] = "id,zip,age\n7,intruder,7\n";

static ctdc_action intrude(const struct person *in, struct person *out, ctdc_call *call)
{
    put(ctdc_call_context(call), intruder);
    *out = *in;
    return CTDC_KEEP;
}

static void check_intruder(const char *name, ctdc_mode mode, const char *message)
{
    static char path[] = "shared.csv";
    const ctdc_file from = {.size = sizeof from, .path = "people.csv"};
    const ctdc_file to = {.size = sizeof to, .path = path};
    const ctdc_source source = ctdc_file_source(&from);
    const ctdc_sink sink = ctdc_file_sink(&to);
    CTDC_SOURCE(input, &source, struct person);
    CTDC_TRANSFORM(same, input, intrude, path, struct person);
    CTDC_SINK(job, same, &sink, mode, struct person, exact);
    ctdc_report *report = NULL;
    check(name, CTDC_RUN(job, NULL, &report) == CTDC_FAILED &&
                    strstr(ctdc_report_text(report), message) && has(path, intruder));
    ctdc_report_free(report);
}

static ctdc_status copy_people(const ctdc_source *source, const ctdc_sink *sink, ctdc_mode mode)
{
    CTDC_SOURCE(input, source, struct person);
    CTDC_PASS_THROUGH(same, input);
    CTDC_SINK(job, same, sink, mode, struct person, exact);
    ctdc_report *report = NULL;
    const ctdc_status status = CTDC_RUN(job, NULL, &report);
    ctdc_report_free(report);
    return status;
}

static int count_files(const char *path)
{
    DIR *directory = opendir(path);
    int count = 0;
    while (directory && readdir(directory))
        count++;
    return directory && !closedir(directory) ? count : -1;
}

/* Each failed run must say so and leave nothing, so the run after the last is the first to create
 * the destination. */
static void check_allocations(const char *name, ctdc_source source, ctdc_sink sink)
{
    const int files = count_files(".");
    const int descriptors = count_files("/dev/fd");
    bool survives = true;
    for (failing = 1; survives; failing++) {
        allocations = live = 0;
        const ctdc_status status = copy_people(&source, &sink, CTDC_CREATE);
        survives = !live && count_files("/dev/fd") == descriptors;
        if (allocations < failing) {
            survives &= status == CTDC_OK && failing > 1;
            break;
        }
        survives &= status == CTDC_NO_MEMORY && count_files(".") == files;
    }
    printf("stopped at allocation %ld\n", failing);
    failing = 0;
    check(name, survives);
}

int main(void)
{
    const ctdc_file parquet = {.size = sizeof parquet, .path = "out.parquet"};
    const ctdc_table duckdb = {.size = sizeof duckdb, .driver = "duckdb", .uri = "d", .name = "t"};
    check_streams("Parquet", ctdc_file_source(&parquet), ctdc_file_sink(&parquet));
    check_streams("a table", ctdc_table_source(&duckdb), ctdc_table_sink(&duckdb));
    check_threads();

    put("people.csv", "id,zip,age\n1,007,36\n");
    check_intruder("a file that appears during create", CTDC_CREATE, "created by someone else");
    put("shared.csv", "id,zip,age\n");
    check_intruder("a file that changes during append", CTDC_APPEND, "changed during the run");

    const ctdc_file csv = {.size = sizeof csv, .path = "people.csv"};
    const ctdc_file json = {.size = sizeof json, .path = "people.json"};
    const ctdc_table sqlite = {
        .size = sizeof sqlite, .driver = "adbc_driver_sqlite", .uri = "s.db", .name = "t"};
    put("s.db", "");
    check_allocations("every allocation from CSV to JSON may fail", ctdc_file_source(&csv),
                      ctdc_file_sink(&json));
    check_allocations("every allocation from JSON to SQLite may fail", ctdc_file_source(&json),
                      ctdc_table_sink(&sqlite));

    const ctdc_source unsized = ctdc_file_source(&(ctdc_file){.path = "people.csv"});
    const ctdc_sink sink = ctdc_file_sink(&parquet);
    check("a struct without its size",
          copy_people(&unsized, &sink, CTDC_OVERWRITE) == CTDC_INVALID);
    return 0;
}
