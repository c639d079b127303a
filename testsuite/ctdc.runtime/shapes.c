/* Checks of shapes, reports, and the stored formats of a shape. */
#include "fixtures/ruled.h"
#include "fixtures/sample.h"
#include "support/events.h"
#include "support/runtime.h"

CTDC_DESCRIBE(sample_shape, struct sample);
CTDC_DESCRIBE(ruled_shape, struct ruled);

struct first {
    int32_t id;
    int64_t amount;
};

struct second {
    int32_t id;
    int16_t flags;
    int64_t amount;
};

CTDC_DESCRIBE(first_shape, struct first);
CTDC_DESCRIBE(second_shape, struct second);

static void check_verdicts(void)
{
    check_text("a pass", outcome(ctdc_check(&second_shape, &first_shape, "backward", &report)),
               "ok");
    CHECK(ctdc_check(&second_shape, &first_shape, "exact", NULL) == CTDC_DRIFT);
    const ctdc_status status = ctdc_check(&first_shape, &second_shape, "backward", &report);
    const ctdc_finding *finding = ctdc_report_finding(report, 0);
    CHECK(finding->status == CTDC_DRIFT && !finding->row && !ctdc_report_finding(report, 1));
    check_text("the text of a report", ctdc_report_text(report),
               "'struct first' breaks contract 'struct second' (backward): missing field 'flags' "
               "(int16) [ctdc-missing]\n");
    CHECK(ctdc_report_add(&report, CTDC_OK, "a%s", 3, "is %d", 7) == CTDC_OK);
    check_text("a finding is added", ctdc_report_finding(report, 1)->message,
               "row 3: field 'a%s' is 7 [ctdc-warning]");
    check_text("and the earlier one stays", finding->path, "flags");
    check_text("kinds and paths", brief(status), "drift: missing flags; warning a%s");
    check_text("an empty report", ctdc_report_text(NULL), "");

    check_text("warn", brief(ctdc_check(&second_shape, &first_shape, "exact, warn", &report)),
               "ok: extra flags");
    check_text("no policy", brief(ctdc_check(&first_shape, &first_shape, "", &report)),
               "invalid: usage");
    check_text("no rule", outcome(ctdc_check(&first_shape, &first_shape, NULL, &report)),
               "invalid: ctdc_check was given a null argument [ctdc-usage]");
    check_text("a path that names nothing",
               brief(ctdc_check(&first_shape, &first_shape, "exact, warn, ignore(x)", &report)),
               "invalid: usage");
    check_text("no shape", outcome(ctdc_check(&(ctdc_shape){0}, &first_shape, "full", &report)),
               "invalid: a shape is null, or was not made by CTDC_DESCRIBE [ctdc-usage]");
}

static void check_many_findings(void)
{
    static struct ArrowSchema *columns[30];
    struct ArrowSchema *column = LEAF("x", "b");
    for (size_t i = 0; i < COUNT(columns); i++)
        columns[i] = column;
    const ctdc_status status =
        pin_with(&first_shape, "exact_by_position", 0,
                 SCHEMA(.format = "+s", .n_children = 30, .children = columns));
    check_text("findings past the limit are counted", ctdc_report_finding(report, 20)->message,
               "10 more findings are not shown [ctdc-more]");
    CHECK(strstr(brief(status), "drift: type @0; type @1; extra @2"));
}

static char *read_fixture(const char *name)
{
    static char text[8192];
    (void)snprintf(text, sizeof text, "%s/testsuite/ctdc.runtime/fixtures/%s", getenv("top_srcdir"),
                   name);
    FILE *file = fopen(text, "r");
    if (!file)
        exit(1);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    (void)fclose(file);
    return text;
}

static void check_same(const char *name, const ctdc_shape *shape, const ctdc_shape *today)
{
    char *texts[2];
    require(ctdc_shape_to_text(shape, &texts[0], &report));
    require(ctdc_shape_to_text(today, &texts[1], &report));
    check_text(name, strchr(texts[0], ';'), strchr(texts[1], ';'));
    check_text("  layout", outcome(ctdc_check(shape, today, "layout", &report)), "ok");
    check_text("  exact", outcome(ctdc_check(today, shape, "exact_ordered", &report)), "ok");
    free(texts[0]);
    free(texts[1]);
}

static void check_fixtures(const char *text_name, const char *blob_name, const ctdc_shape *today)
{
    static uint64_t blob[512];
    ctdc_shape *shape;
    require(ctdc_shape_from_text(read_fixture(text_name), &shape, &report));
    check_same(text_name, shape, today);
    ctdc_shape_free(shape);

    unsigned char *byte = (unsigned char *)blob;
    for (const char *hex = read_fixture(blob_name); *hex; hex += hex[2] == '\n' ? 3 : 2)
        *byte++ = (unsigned char)strtoul((char[]){hex[0], hex[1], '\0'}, NULL, 16);
    check_same(blob_name, &(ctdc_shape){blob}, today);
    ((unsigned char *)blob)[4] = 4;
    check_text(
        "a newer blob", outcome(ctdc_check(&(ctdc_shape){blob}, today, "full", &report)),
        "invalid: a shape is damaged, or was made by a newer ctdc than this library [ctdc-usage]");
}

static void check_text_form(void)
{
    char *text;
    ctdc_shape *shape;
    require(ctdc_shape_to_text(&user_shape, &text, &report));
    require(ctdc_shape_from_text(text, &shape, &report));
    check_text("a shape from text pins", outcome(pin_with(shape, NULL, 0, USER_SCHEMA)), "ok");
    ctdc_shape_free(shape);
    text[strlen(text) / 2] = '\0';
    check_text("half of the text", brief(ctdc_shape_from_text(text, &shape, &report)),
               "invalid: usage");
    CHECK(!shape);
    free(text);

    require(ctdc_shape_from_text("ctdc shape version 1, target 16-little;\n"
                                 "struct s (size 2, align 2) {\n  name: char * at 0;\n}\nend;\n",
                                 &shape, &report));
    check_text("another target's shape pins",
               outcome(pin_with(shape, NULL, 0, TABLE(LEAF("name", "u")))), "ok");
    check_text("but moves no rows", outcome(write_rows(shape, NULL, "", 1, 2)),
               "invalid: rows cannot move in a shape that is for another byte order or pointer "
               "width [ctdc-usage]");
    ctdc_shape_free(shape);
}

int main(void)
{
    check_verdicts();
    check_many_findings();
    check_text_form();
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && _Alignof(int64_t) == 8) {
        check_fixtures("shape-v1.txt", "blob-v1-little.hex", &sample_shape);
        check_fixtures("shape-v2.txt", "blob-v2-little.hex", &ruled_shape);
        check_fixtures("shape-v3.txt", "blob-v3-little.hex", &ruled_shape);
    }
    return 0;
}
