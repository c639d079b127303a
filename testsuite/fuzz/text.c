/* The input is read both as CSV and as JSON: by the splitters alone, and as a source reads it. */
#include "files.h"

#include "adbc/file/file_source.h"
#include "adbc/split/json_rows.h"

#include <jansson.h>

/* So small that its edge falls in every kind of row. */
#define SMALL_WINDOW 24

#define SHAPE(size, more)                                                                          \
    "ctdc shape version 1, target 64-little; struct row (size " size ", align 8) {"                \
    "id: int64 at 0; text: char * at 8, optional; real: double at 16; ok: bool at 24;"             \
    "day: date at 28; at: timestamp at 32; price: decimal(9, 2) at 40;" more "} end;"

/* For CSV, and for JSON. */
static const char *const shapes[] = {
    SHAPE("56", ""),
    SHAPE("96",
          "tags: char ** at 56, counted_by n; n: uint64 at 64; m: uint64 at 80;"
          "counts: struct (size 16, align 8) { key: char * at 0; value: int32 at 8; } * at 72,"
          "counted_by m, keyed; in: struct (size 4, align 4) { id: int32 at 0; } at 88;"),
};

struct splitting {
    int descriptor;
    bool is_json;
    bool has_small_window;
    struct ctd_text rows; /* the place, the length and the problem of each */
};

static void add_row(struct splitting *splitting, const struct ctd_window *window,
                    struct ctd_chars text, const char *problem)
{
    ctd_text_printf(&splitting->rows, "%ld+%zu %s\n", (long)ctd_window_offset(window, text.start),
                    ctd_chars_length(text), problem ? problem : "");
}

static void split_csv(struct ctd_scope *scope, struct splitting *splitting)
{
    struct ctd_csv_reader *reader = ctd_csv_reader_new(scope, splitting->descriptor);
    reader->window->size = splitting->has_small_window ? SMALL_WINDOW : reader->window->size;
    ctd_csv_start(scope, reader, (struct ctd_csv_dialect){',', '"', '"', false}, 0);
    while (ctd_csv_next(scope, reader)) {
        const struct ctd_chars text = reader->row.text;
        require(strspn(text.end, "\r\n") >= (size_t)(reader->window->at - text.end),
                "more than a line break is between two rows");
        add_row(splitting, reader->window, text, reader->row.problem);
    }
}

/* jansson lacks NaN, Infinity and long numbers, and a NUL in a key. It takes a NUL for the end. */
static void compare_with_jansson(struct ctd_chars text, const char *problem)
{
    json_error_t error;
    const size_t length = ctd_chars_length(text);
    json_t *value = json_loadb(text.start, length, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    const bool is_beyond = memchr(text.start, 0, length) ||
                           (!value && (json_error_code(&error) == json_error_numeric_overflow ||
                                       json_error_code(&error) == json_error_null_byte_in_key ||
                                       memmem(text.start, length, "NaN", 3) ||
                                       memmem(text.start, length, "Infinity", 8)));
    require(is_beyond || !value != !problem || strstr(problem ? problem : "", "too deep"),
            "jansson disagrees: %s", problem ? problem : error.text);
    json_decref(value);
}

static void split_json(struct ctd_scope *scope, struct splitting *splitting)
{
    struct ctd_window *window = ctd_window_new(scope, splitting->descriptor);
    window->size = splitting->has_small_window ? SMALL_WINDOW : window->size;
    for (struct ctd_json_reader reader = ctd_json_start(scope, window);
         ctd_json_next_row(scope, &reader);) {
        compare_with_jansson(reader.text, reader.problem);
        add_row(splitting, window, reader.text, reader.problem);
    }
}

static void split(struct ctd_scope *scope, void *argument)
{
    struct splitting *splitting = argument;
    (splitting->is_json ? split_json : split_csv)(scope, splitting);
}

static const char *rows_of(int descriptor, bool is_json, bool has_small_window)
{
    struct splitting splitting = {descriptor, is_json, has_small_window, {.arena = &fuzz_arena}};
    const char *failure = failure_of(split, &splitting);
    return ctd_format(&fuzz_arena, "%s%s", ctd_text_string(&splitting.rows),
                      failure ? failure : "");
}

struct reading {
    int descriptor;
    bool is_json;
    ctdc_request request;
};

static void read_rows(struct ctd_scope *scope, void *argument)
{
    const struct reading *reading = argument;
    const struct ctd_file file = {scope, &(ctdc_file){0}, .usual_delimiter = ',', .is_source = true,
                                  .descriptor = reading->descriptor};
    scope->subject = "input";
    scope->faults = ctd_scope_report(scope);
    struct ctd_records *records =
        (reading->is_json ? ctd_json_open : ctd_csv_open)(&file, &reading->request);
    struct ArrowArray *batch = ctd_scope_array(scope);
    ctd_records_prepare(records);
    for (; !ctd_records_fetch(records, batch) && batch->release; batch->release(batch)) {
        const struct ArrowArray *typed =
            ctd_typed_batch(scope, records->root, ctd_records_cells(scope, records, batch, 1), 1);
        require(typed->length == batch->length, "a row is lost");
        for (int64_t i = 0; i < batch->length; i++) {
            const char *as_read = ctd_records_text(scope, records, batch, i);
            require(*as_read == '{' && !strpbrk(as_read, "\r\n"), "no object on one line: %s",
                    as_read);
            (void)ctd_row_text(scope, &records->root->type, typed, i);
        }
    }
}

static ctdc_request request_for(bool is_json)
{
    static struct {
        ctdc_shape *shape;
        ctdc_pin *pin;
        struct ArrowSchema schema;
    } made[2], *own;
    own = &made[is_json];
    require(own->pin ||
                !(ctdc_shape_from_text(shapes[is_json], &own->shape, NULL) ||
                  ctdc_pin_new(own->shape, "exact", CTDC_PIN_LOOSE_NULLS, &own->pin, NULL) ||
                  ctdc_pin_schema(own->pin, &own->schema, NULL)),
            "the shape gives no pin");
    return (ctdc_request){.pin = own->pin, .schema = &own->schema};
}

void fuzz(struct input input)
{
    const int descriptor = file_of(input);
    for (int is_json = 0; is_json <= 1; is_json++) {
        const char *whole = rows_of(descriptor, is_json, false);
        const char *piecemeal = rows_of(descriptor, is_json, true);
        require(!strcmp(whole, piecemeal), "the edge of the window changes the rows:\n%s\n%s",
                whole, piecemeal);
        (void)failure_of(read_rows, &(struct reading){descriptor, is_json, request_for(is_json)});
    }
}
