/* If two enums conform, what one side writes is read by the other as the paired enumerator. */
#include "support/runtime.h"

static const char *const words[] = {"RED", "GREEN", "OK", "LEGACY", "X1"};

/* By word. */
struct side {
    bool has[COUNT(words)];
    int values[COUNT(words)];
};

static uint64_t state = 1;

static size_t pick(size_t count)
{
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(state >> 33) % count;
}

/* Of a struct whose one field is that enum. */
static ctdc_shape *shape_of(const struct side *side, size_t first_word, char *text)
{
    static const char *const tags[] = {"color", "colour", "st", "StV2"};
    static const char *const prefixes[] = {"", "C_", "COLOR_", "COLOUR_", "ST_", "ST_V2_"};
    const char *tag = tags[pick(COUNT(tags))];
    const char *prefix = prefixes[pick(COUNT(prefixes))];
    ctdc_shape *shape;
    char *end = text + sprintf(text,
                               "ctdc shape version 1, target %zu-%s; struct row (size 4, align 4) "
                               "{ x: enum %s (size 4, align 4) at 0; } enum %s (size 4, align 4) {",
                               sizeof(void *) * 8,
                               __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "big" : "little", tag, tag);
    for (size_t i = 0; i < COUNT(words); i++) {
        const size_t word = (first_word + i) % COUNT(words);
        if (side->has[word])
            end += sprintf(end, "%s%s = %d;", prefix, words[word], side->values[word]);
    }
    (void)sprintf(end, "} end;");
    require(ctdc_shape_from_text(text, &shape, &report));
    return shape;
}

/* Values come from a few, so that many are shared. */
static void make_sides(struct side *from, struct side *to)
{
    const bool keeps_values = pick(2);
    for (size_t i = 0; i < COUNT(words); i++) {
        from->has[i] = !i || pick(3);
        to->has[i] = from->has[i] ? !i || pick(10) : !pick(4);
        from->values[i] = (int)pick(5) - 1;
        to->values[i] = keeps_values ? from->values[i] : (int)pick(5) - 1;
    }
}

static bool is_paired(const struct side *from, const struct side *to, int written, int read)
{
    for (size_t i = 0; i < COUNT(words); i++)
        if (from->has[i] && to->has[i] && from->values[i] == written && to->values[i] == read)
            return true;
    return false;
}

static void check_random_pairs(const char *rule)
{
    const bool goes_by_value = strstr(rule, "position");
    int conforming = 0;
    int wrong = 0;
    for (int round = 0; round < 400; round++) {
        struct side from;
        struct side to;
        char texts[2][512];
        make_sides(&from, &to);
        ctdc_shape *producer = shape_of(&from, pick(COUNT(words)), texts[0]);
        ctdc_shape *contract = shape_of(&to, pick(COUNT(words)), texts[1]);
        const bool conforms = !ctdc_check(producer, contract, rule, NULL);
        conforming += conforms;
        for (size_t i = 0; conforms && i < COUNT(words); i++) {
            const int written = from.values[i];
            int read = 99;
            if (!from.has[i])
                continue;
            require(write_rows(producer, NULL, &written, 1, sizeof written));
            const ctdc_status status =
                READ(*contract, rule, &exported.schema, &exported.batch, &read);
            if (status || !(goes_by_value ? read == written : is_paired(&from, &to, written, read)))
                wrong += printf("%s\n%s\n%d is read as %d: %s\n", texts[0], texts[1], written, read,
                                outcome(status)) > 0;
        }
        ctdc_shape_free(producer);
        ctdc_shape_free(contract);
    }
    check(rule, !wrong && conforming > 40);
}

enum color {
    C_RED,
    C_BLUE
};

enum colour {
    COLOUR_BLUE,
    COLOUR_RED
};

enum st {
    ST_NONE,
    ST_OK,
    ST_SPARE = 3,
    ST_LEGACY = 1
};

enum at_index {
    FIRST = 1,
    SECOND = 1
};

static void check_named_cases(void)
{
    struct paint {
        enum color x;
    } paints[] = {{C_RED}};
    struct dye {
        enum colour x;
    } dyes[1];
    struct label {
        const char *x;
    } labels[1];
    struct states {
        enum st x;
        enum at_index y;
    } states[] = {{ST_LEGACY, SECOND}};
    CTDC_DESCRIBE(paint_shape, struct paint);
    CTDC_DESCRIBE(dye_shape, struct dye);
    CTDC_DESCRIBE(label_shape, struct label);
    CTDC_DESCRIBE(states_shape, struct states);

    require(WRITE(paint_shape, paints));
    require(READ(dye_shape, NULL, &exported.schema, &exported.batch, dyes));
    CHECK(dyes[0].x == COLOUR_RED);
    require(READ(label_shape, NULL, &exported.schema, &exported.batch, labels));
    check_text("an enum can be read as a string", labels[0].x, "C_RED");

    const struct ArrowSchema *bare = TABLE(LEAF("x", "u"));
    check_text("with no enum in the schema, no prefix is guessed",
               brief(READ(dye_shape, NULL, bare, &exported.batch, dyes)), "bad value: value x");
    require(READ(dye_shape, "exact, rename(C_RED=COLOUR_RED)", bare, &exported.batch, dyes));
    check("but the rule can pair a symbol", dyes[0].x == COLOUR_RED);
    check_text("only with an enumerator",
               brief(READ(dye_shape, "exact, rename(C_RED=RED)", bare, &exported.batch, dyes)),
               "invalid: usage; usage");

    char *json;
    require(WRITE(states_shape, states));
    require(ctdc_row_to_json(&exported.schema, &exported.batch, 0, &json, &report));
    check_text("an alias is written as the first name", json, "{\"x\":\"OK\",\"y\":\"FIRST\"}");
    free(json);
}

int main(void)
{
    static const char *const rules[] = {"exact",    "exact_ordered", "exact_ordered_ci",
                                        "backward", "forward",       "exact_by_position"};
    for (size_t i = 0; i < COUNT(rules); i++)
        check_random_pairs(rules[i]);
    check_named_cases();
    return 0;
}
