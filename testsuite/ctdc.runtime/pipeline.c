/* Runs of pipelines: what arrives, and that a run which fails publishes nothing. */
#include "memory.h"
#include "support/runtime.h"

#include <ctdc/pipeline.h>
#include <errno.h>

struct item {
    int32_t id;
    char name[4];
};
CTDC_DESCRIBE(item_shape, struct item);

/* A source of given batches. A NULL among them fails the stream. */
struct script {
    struct ArrowSchema *schema;
    struct ArrowArray **batches;
    size_t count;
    size_t next;
    int open_streams;
};

#define SCRIPT(schema, ...)                                                                        \
    (&(struct script){schema, (struct ArrowArray *[]){__VA_ARGS__}, ARGUMENT_COUNT(__VA_ARGS__),   \
                      0, 0})
#define ITEM_SCHEMA TABLE(LEAF("id", "i"), LEAF("name", "u"))
#define TWO_ITEMS BATCH(2, NUMBERS(int32_t, 1, 2), STRINGS("ab007", 2, 5))

static int script_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out)
{
    *out = *((struct script *)stream->private_data)->schema;
    return 0;
}

static int script_next(struct ArrowArrayStream *stream, struct ArrowArray *out)
{
    struct script *script = stream->private_data;
    if (script->next == script->count) {
        out->release = NULL;
        return 0;
    }
    if (!script->batches[script->next])
        return EIO;
    *out = *script->batches[script->next++];
    return 0;
}

static const char *script_error(struct ArrowArrayStream *stream)
{
    (void)stream;
    return "the disk is gone";
}

static void script_release(struct ArrowArrayStream *stream)
{
    ((struct script *)stream->private_data)->open_streams--;
    stream->release = NULL;
}

static ctdc_status open_script(void *context, const ctdc_request *request,
                               struct ArrowArrayStream *output, ctdc_report **errors)
{
    struct script *script = context;
    if (!request->pin || strcmp(request->schema->children[0]->name, "id") != 0)
        return ctdc_report_add(errors, CTDC_FAILED, NULL, 0, "a wrong request");
    script->next = 0;
    script->open_streams++;
    *output =
        (struct ArrowArrayStream){script_schema, script_next, script_error, script_release, script};
    return CTDC_OK;
}

#define SOURCE(script) (&(ctdc_source){sizeof(ctdc_source), script, open_script, 0})

/* A sink that reads up to `most` batches, swallows errors as some engines do, and logs its calls.
 */
struct careless {
    int most;
    ctdc_status written;
    ctdc_status published;
    char log[64];
};

static ctdc_status careless_write(void *context, const ctdc_sink_request *request,
                                  struct ArrowArrayStream *input, void **pending,
                                  ctdc_report **errors)
{
    struct careless *sink = context;
    struct ArrowArray batch;
    (void)errors;
    (void)sprintf(sink->log, "write %d", request->mode);
    *pending = sink->log + strlen(sink->log);
    for (int i = 0; i < sink->most && !input->get_next(input, &batch) && batch.release; i++)
        batch.release(&batch);
    input->release(input);
    return sink->written;
}

static ctdc_status careless_publish(void *context, void *pending, uint64_t rows,
                                    ctdc_report **errors)
{
    (void)errors;
    (void)sprintf(pending, ", publish %d", (int)rows);
    return ((struct careless *)context)->published;
}

static void careless_discard(void *context, void *pending)
{
    (void)context;
    (void)sprintf(pending, ", discard");
}

static ctdc_status copy(const ctdc_source *source, const ctdc_sink *sink, ctdc_mode mode,
                        uint64_t *rows)
{
    CTDC_SOURCE(items, source, struct item);
    CTDC_PASS_THROUGH(same, items);
    CTDC_SINK(job, same, sink, mode, struct item, exact);
    return CTDC_RUN(job, rows, &report);
}

static void check_copy(const char *name, struct script *script, struct careless state,
                       const char *log, const char *expected)
{
    const ctdc_sink sink = {sizeof sink, &state, careless_write, careless_publish,
                            careless_discard};
    uint64_t rows = 99;
    const ctdc_status status = copy(SOURCE(script), &sink, CTDC_OVERWRITE, &rows);
    check_text(name, outcome(status), expected);
    check_text("  the sink's calls", state.log, log);
    check("  the source is released, and rows are counted if published",
          !script->open_streams && rows == (status ? 0 : 4));
}

static void check_failures(void)
{
    const struct careless eager = {.most = 9};
    struct script *good = SCRIPT(ITEM_SCHEMA, TWO_ITEMS, sliced(1, 0, TWO_ITEMS), TWO_ITEMS);
    check_copy("a good run", good, eager, "write 2, publish 4", "ok");
    check_copy("the real schema differs", SCRIPT(TABLE(LEAF("id", "l"), LEAF("name", "u")), NULL),
               eager, "",
               "drift: 'source' breaks contract 'struct item' (exact): field 'id' is int64, "
               "expected int32 [ctdc-type]");
    check_copy("a missing column", SCRIPT(TABLE(LEAF("id", "i")), NULL), eager, "",
               "drift: 'source' breaks contract 'struct item' (exact): missing field 'name' "
               "(string) [ctdc-missing]");
    check_copy("a duplicate column",
               SCRIPT(TABLE(LEAF("id", "i"), LEAF("name", "u"), LEAF("id", "i")), NULL), eager, "",
               "drift: 'source' breaks contract 'struct item' (exact): field 'id' collides with "
               "'id' [ctdc-duplicate]");
    check_copy("the stream fails half way", SCRIPT(ITEM_SCHEMA, TWO_ITEMS, NULL), eager,
               "write 2, discard", "failed: the source failed: the disk is gone [ctdc-failed]");
    check_copy(
        "a bad value in the last row",
        SCRIPT(ITEM_SCHEMA, TWO_ITEMS, BATCH(1, NUMBERS(int32_t, 3), STRINGS("long", 4))), eager,
        "write 2, discard",
        "bad value: row 3: field 'name' has 4 bytes, but its array holds at most 3 [ctdc-value]");
    check_copy("a malformed batch", SCRIPT(ITEM_SCHEMA, sliced(0, -1, TWO_ITEMS)), eager,
               "write 2, discard",
               "invalid: the batch is malformed: its array has an impossible offset or length "
               "[ctdc-usage]");
    check_copy("the sink stops early", good, (struct careless){.most = 1}, "write 2, discard",
               "failed: the sink stopped reading after 2 rows [ctdc-failed]");
    check_copy("the sink fails", good, (struct careless){.written = CTDC_FAILED}, "write 2",
               "failed: the sink failed [ctdc-failed]");
    check_copy("publishing fails", good, (struct careless){.most = 9, .published = CTDC_FAILED},
               "write 2, publish 4", "failed: the sink failed [ctdc-failed]");
}

static struct memory_table table;
static ctdc_sink table_sink;

static int64_t table_rows(void)
{
    int64_t rows = 0;
    for (const struct memory_batch *batch = table.batches; batch; batch = batch->next)
        rows += batch->array.length;
    return rows;
}

static void check_connectors(void)
{
    struct script *script = SCRIPT(ITEM_SCHEMA, TWO_ITEMS);
    struct newer {
        ctdc_source source;
        size_t option;
    } newer = {*SOURCE(script), 0};
    newer.source.size = sizeof newer;
    check_text("a longer struct", outcome(copy(&newer.source, &table_sink, CTDC_CREATE, NULL)),
               "ok");
    check_text("create, twice", outcome(copy(SOURCE(script), &table_sink, CTDC_CREATE, NULL)),
               "failed: the table exists [ctdc-failed]");
    require(copy(SOURCE(script), &table_sink, CTDC_APPEND, NULL));
    newer.option = 1;
    check_text("an option from a newer header",
               outcome(copy(&newer.source, &table_sink, CTDC_APPEND, NULL)),
               "invalid: the source has options that this libctdc does not know [ctdc-usage]");
    check_text("no size",
               outcome(copy(&(ctdc_source){.open = open_script}, &table_sink, CTDC_APPEND, NULL)),
               "invalid: the source does not have its size set [ctdc-usage]");
    check_text("no sink", outcome(copy(SOURCE(script), NULL, CTDC_APPEND, NULL)),
               "invalid: the sink is null [ctdc-usage]");
    check_text("no mode", brief(copy(SOURCE(script), &table_sink, 0, NULL)), "invalid: usage");
    CHECK(table_rows() == 4);
}

enum draft_size {
    DRAFT_SMALL,
    DRAFT_LARGE
};

struct draft {
    enum draft_size size;
    int32_t id;
    const char *label;
    void (*scratch)(void);
};

enum size {
    SIZE_LARGE = 5,
    SIZE_SMALL
};

struct labelled {
    int64_t id;
    const char *label;
    enum size size;
    int32_t version CTDC_DEFAULT(2);
};
CTDC_DESCRIBE(labelled_shape, struct labelled);

static ctdc_action label(const struct item *in, struct draft *out, ctdc_call *call)
{
    const int32_t *fatal_id = ctdc_call_context(call);
    char *text = ctdc_call_alloc(call, 32);
    if (out->label || !text)
        return CTDC_STOP;
    if (in->id == *fatal_id)
        return ctdc_call_fail(call, "no label for %s", in->name);
    (void)sprintf(text, "%s#%d", in->name, (int)in->id);
    *out = (struct draft){in->id > 10 ? DRAFT_LARGE : DRAFT_SMALL, in->id, text, NULL};
    return in->id % 2 && in->id < 30000 ? CTDC_KEEP : CTDC_SKIP;
}

static ctdc_status label_all(const ctdc_source *source, int32_t fatal_id, ctdc_report **errors)
{
    CTDC_SOURCE(items, source, struct item, exact_ordered);
    CTDC_TRANSFORM(drafts, items, label, &fatal_id, struct draft);
    CTDC_SINK(job, drafts, &table_sink, CTDC_OVERWRITE, struct labelled, backward, widen,
              ignore(scratch));
    return CTDC_RUN(job, NULL, errors);
}

enum stock {
    OLD_NOT_SOLD
};

enum new_stock {
    NEW_SOLD,
    NEW_NOT_SOLD
};

struct stocked {
    enum stock stock;
};

struct restocked {
    enum new_stock stock;
};

static ctdc_action stock(const struct item *in, struct stocked *out, ctdc_call *call)
{
    (void)in;
    (void)call;
    out->stock = OLD_NOT_SOLD;
    return CTDC_KEEP;
}

static ctdc_status stock_all(const ctdc_source *source)
{
    CTDC_SOURCE(items, source, struct item, exact_ordered);
    CTDC_TRANSFORM(stocks, items, stock, NULL, struct stocked);
    CTDC_SINK(job, stocks, &table_sink, CTDC_OVERWRITE, struct restocked, backward);
    return CTDC_RUN(job, NULL, &report);
}

static void check_transform(void)
{
    static struct item items[50000];
    static struct labelled rows[COUNT(items)];
    for (size_t i = 0; i < COUNT(items); i++)
        items[i] = (struct item){(int32_t)i, "x"};
    struct memory_rows input = {&item_shape, items, COUNT(items), sizeof *items};
    const ctdc_source source = memory_source(&input);
    require(label_all(&source, -1, &report));
    check("a large batch is cut up, and rows are dropped",
          table.batches->next && table_rows() == 15000);
    require(READ(labelled_shape, "exact_ordered", &table.schema, &table.batches->array, rows));
    check("the sink gets the contract's columns",
          rows[6].id == 13 && !strcmp(rows[6].label, "x#13") && rows[6].version == 2);
    check("enumerators pair as they do for the compiler",
          rows[0].size == SIZE_SMALL && rows[6].size == SIZE_LARGE);

    check_text("an enumerator that could become either of two", brief(stock_all(&source)),
               "drift: enum stock");
    check_text("a transform fails", outcome(label_all(&source, 20000, &report)),
               "failed: row 20001: no label for x [ctdc-failed]");
    check_text("the source's rule",
               brief(label_all(SOURCE(SCRIPT(TABLE(LEAF("name", "u"), LEAF("id", "i")), NULL)), -1,
                               &report)),
               "drift: order id; order name");
    memcpy(items[7].name, "long", 4);
    check_text("a source's own finding", brief(label_all(&source, -1, &report)),
               "bad value: value name");
    CHECK(label_all(&source, -1, NULL) == CTDC_BAD_VALUE);
    CHECK(table_rows() == 15000);
}

/* Hands its input on or, like a query, drains it and gives the script's batches. */
static ctdc_status open_step(void *context, const ctdc_request *request,
                             struct ArrowArrayStream *input, struct ArrowArrayStream *output,
                             ctdc_report **errors)
{
    struct ArrowArray batch;
    if (!context) {
        *output = *input;
        input->release = NULL;
        return CTDC_OK;
    }
    while (!input->get_next(input, &batch) && batch.release)
        batch.release(&batch);
    return open_script(context, request, output, errors);
}

struct tagged {
    int32_t id;
    CTDC_LIST(int32_t) tags;
};

static ctdc_status query(struct script *input, struct script *output, unsigned flags)
{
    const ctdc_step forward = {.size = sizeof forward, .open = open_step};
    const ctdc_step step = {sizeof step, output, open_step, flags};
    CTDC_SOURCE(items, SOURCE(input), struct item);
    CTDC_STEP(same, items, &forward, struct item, exact_ordered);
    CTDC_STEP(tagged, same, &step, struct tagged);
    CTDC_SINK(job, tagged, &table_sink, CTDC_OVERWRITE, struct tagged, exact);
    return CTDC_RUN(job, NULL, &report);
}

static void check_steps(void)
{
    struct script *input = SCRIPT(TABLE(LEAF("NAME", "u"), LEAF("id", "i")),
                                  BATCH(1, STRINGS("a", 1), NUMBERS(int32_t, 1)));
    struct ArrowArray *tags = NUMBERS(int32_t, 7, 8);
    struct script *output =
        SCRIPT(TABLE(LEAF("id", "i"), NEST("tags", "+l", nullable(LEAF("", "i")))),
               BATCH(1, NUMBERS(int32_t, 1),
                     ARRAY(1, BUFFERS(NULL, VALUES(int32_t, 0, 2)), CHILDREN(tags))));
    check_text("a step's output is pinned", outcome(query(input, output, 0)),
               "drift: 'step' breaks contract 'struct tagged' (exact): field 'tags[]' is optional, "
               "expected required [ctdc-optional]");
    check_text("a step swallows an error",
               brief(query(SCRIPT(ITEM_SCHEMA, TWO_ITEMS, NULL), output, CTDC_PIN_LOOSE_NULLS)),
               "failed: failed");
    CHECK(table_rows() == 15000 && !output->open_streams);
    check_text("steps", brief(query(input, output, CTDC_PIN_LOOSE_NULLS)), "ok");
    CHECK(table_rows() == 1 && !table.schema.children[1]->children[0]->flags);
    valid_at(VALUES(uint8_t, 1), tags);
    check_text("loose nulls are enforced on values",
               brief(query(input, output, CTDC_PIN_LOOSE_NULLS)), "bad value: value tags[]");
}

struct narrow {
    int32_t id;
    char name[3];
};

/* The compiler accepts `full`, but the sink still writes only what its contract can hold. */
static void check_full(void)
{
    CTDC_SOURCE(items, SOURCE(SCRIPT(ITEM_SCHEMA, TWO_ITEMS)), struct item);
    CTDC_PASS_THROUGH(same, items);
    CTDC_SINK(job, same, &table_sink, CTDC_OVERWRITE, struct narrow, full);
    check_text(
        "values are checked against the contract", outcome(CTDC_RUN(job, NULL, &report)),
        "bad value: row 2: field 'name' has 3 bytes, but its array holds at most 2 [ctdc-value]");
}

int main(void)
{
    table_sink = memory_sink(&table);
    check_failures();
    check_connectors();
    check_transform();
    check_steps();
    check_full();
    memory_table_clear(&table);
    return 0;
}
