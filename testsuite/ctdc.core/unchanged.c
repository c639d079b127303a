/* The short cut for a type that has not changed never passes what the full check refuses. */
#include "support/core.h"

#include "core/lock/entry.h"
#include "core/lock/unchanged.h"

#define HEAD "struct s (size 96, align 8)"
#define BODY                                                                                       \
    " {a: int32 at 0;b: uint8:3 at bit 32;unnamed uint8:2 at bit 35;c: char[2][1] at 6;"           \
    "next: struct s ** at 8;call: bool (double, void *, ...) * at 16;"                             \
    "union (size 8, align 8) {u: uint64 at 24;v: float at 24;} at 24;"                             \
    "in: struct (size 4, align 1, packed) {x: int32 at 0;} at 32;"                                 \
    "kind: enum (size 4, align 4) {LOW = -1;HIGH = 10;} at 36;"                                    \
    "named: typedef struct t (size 4, align 4)[2] at 40;tail: int16[] at 96;}"
#define OTHERS "typedef struct t (size 4, align 4) {x: int32 at 0;}"

static unsigned short_cuts;

static bool is_sound(const struct ctd_shape *shape, const char *entry)
{
    struct ctd_lock_section section;
    struct ctd_locked_type locked;
    struct ctd_lock_error error;
    const char *text =
        ctd_format(&test_arena, "ctdc lock version 1, target a-b-64-little;%s", entry);
    if (!ctd_lock_index(&test_arena, text, &section, &error) || !section.count ||
        !ctd_entry_is_unchanged(&section, section.entries, shape))
        return true;
    short_cuts++;
    const bool passes =
        ctd_lock_open_entry(&test_arena, &section, section.entries, &locked, &error) &&
        !ctd_lock_check(&test_arena, &locked, shape, NULL, NULL).report.count;
    if (!passes)
        printf("%s\n", entry);
    return passes;
}

int main(void)
{
    static const char entry[] = HEAD " rule layout" BODY;
    static const char *const edits[] = {"", "0", "1", "9", "u", "x", "*", "-", " ", ";", "[]"};
    const struct ctd_shape shape = shape_of(HEAD BODY OTHERS);
    bool holds = is_sound(&shape, entry);
    check("an entry as it was written takes the short cut", holds && short_cuts == 1);

    for (int at = 0; entry[at]; at++)
        for (size_t edit = 0; edit < CTD_COUNT_OF(edits); edit++)
            for (int removed = 0; removed <= 1; removed++)
                holds &= is_sound(&shape, ctd_format(&test_arena, "%.*s%s%s", at, entry,
                                                     edits[edit], entry + at + removed));
    check("no edit of an entry slips through", holds);

    for (int at = 0; BODY[at]; at++) {
        for (size_t edit = 0; edit < CTD_COUNT_OF(edits); edit++) {
            struct ctd_shape changed;
            const char *text = ctd_format(&test_arena, HEAD "%.*s%s%s" OTHERS, at, BODY,
                                          edits[edit], &BODY[at + 1]);
            holds &= try_shape(shape_text(text), &changed) || is_sound(&changed, entry);
        }
    }
    check("no change of a type slips through", holds);
    ctd_arena_release(&test_arena);
    return 0;
}
