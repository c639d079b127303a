/* A producer may state a range or a length that lies within the contract's. If it states none, it
 * passes, and its values are checked when they move. Patterns are not compared. Encodings are, if
 * both sides state one.
 *
 * A lock is stricter, since others rely on what it records: no rule may be dropped, and no pattern
 * changed. */
#include "core/compare/common/comparer.h"

#include "core/base/utf8.h"
#include "core/shape/value_rules.h"

#include <string.h>

struct promise {
    struct ctd_comparer *comparer;
    const struct ctd_site *site;
    const struct ctd_table *const *tables;
    struct ctd_arena *arena;
    const struct ctd_note *notes[2];
};

static void report_wider(const struct promise *promise, enum ctd_finding_kind kind,
                         const char *unstated)
{

    const struct ctd_note *stated = promise->notes[CTD_PRODUCER];
    const char *word = ctd_finding_tag(kind);
    const char *expected = ctd_limits_text(promise->arena, promise->tables[CTD_CONTRACT],
                                           promise->notes[CTD_CONTRACT]);
    if (stated || unstated)
        ctd_report(promise->comparer, promise->site, kind,
                   "@ has the %s %s, which is not within %s", word,
                   stated ? ctd_limits_text(promise->arena, promise->tables[CTD_PRODUCER], stated)
                          : unstated,
                   expected);
    else
        ctd_report(promise->comparer, promise->site, kind, "@ has no %s, expected %s", word,
                   expected);
}

/* Both ranges are taken as the producer's type holds them. */
static void compare_ranges(const struct promise *promise, const struct ctd_value *produced)
{
    const struct ctd_table *table = promise->tables[CTD_PRODUCER];
    const struct ctd_value number = ctd_innermost(table, produced);
    struct ctd_limits limits[2];
    if (!ctd_can_have_range(table, &number))
        return;
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        limits[side] = ctd_range_limits(promise->arena, promise->tables[side], promise->notes[side],
                                        table, &number);
    if (!ctd_limits_enclose(&limits[CTD_CONTRACT], &limits[CTD_PRODUCER]))
        report_wider(promise, CTD_FINDING_RANGE, NULL);
}

/* An array with no count states its length too. */
static void compare_lengths(const struct promise *promise, const struct ctd_value *produced)
{
    const struct ctd_table *const *tables = promise->tables;
    if (!ctd_is_sequence(produced))
        return;
    const struct ctd_limits possible =
        ctd_possible_lengths(tables[CTD_PRODUCER], produced, promise->notes[CTD_PRODUCER]);
    const struct ctd_limits allowed =
        ctd_length_limits(tables[CTD_CONTRACT], promise->notes[CTD_CONTRACT]);
    const bool is_fixed = possible.whole[0].low;
    if ((promise->notes[CTD_PRODUCER] || is_fixed || promise->comparer->check->is_lock) &&
        !ctd_limits_enclose(&allowed, &possible))
        report_wider(promise, CTD_FINDING_LENGTH,
                     is_fixed ? ctd_scaled_text(promise->arena, possible.whole[0], 0) : NULL);
}

static void compare_patterns(const struct promise *promise)
{
    const struct ctd_note *stated = promise->notes[CTD_PRODUCER];
    const char *pattern = stated ? ctd_note_text(promise->tables[CTD_PRODUCER], stated, 0) : "";
    const char *expected =
        ctd_note_text(promise->tables[CTD_CONTRACT], promise->notes[CTD_CONTRACT], 0);
    if (strcmp(pattern, expected) != 0)
        ctd_report(promise->comparer, promise->site, CTD_FINDING_PATTERN, "@ has %s, expected '%s'",
                   stated ? ctd_format(promise->arena, "the pattern '%s'", pattern) : "no pattern",
                   expected);
}

static void compare_encodings(const struct promise *promise)
{
    const char *words[2];
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        words[side] = ctd_note_text(promise->tables[side], promise->notes[side], 0);
    if (strcmp(words[CTD_PRODUCER], words[CTD_CONTRACT]) != 0)
        ctd_report(promise->comparer, promise->site, CTD_FINDING_TYPE,
                   "@ is encoded as %s, expected %s",
                   ctd_printable(promise->arena, words[CTD_PRODUCER]),
                   ctd_printable(promise->arena, words[CTD_CONTRACT]));
}

/* Whether the contract has a rule of this kind. */
static bool find(struct promise *promise, const struct ctd_value values[2], enum ctd_note_kind kind)
{
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        promise->notes[side] = ctd_value_note(promise->tables[side], &values[side], kind);
    return promise->notes[CTD_CONTRACT];
}

void ctd_compare_promises(struct ctd_comparer *comparer, const struct ctd_site *site,
                          const struct ctd_value values[2])
{
    struct promise promise = {comparer, site, comparer->tables, comparer->arena, {NULL, NULL}};
    const bool is_lock = comparer->check->is_lock;
    if (find(&promise, values, CTD_NOTE_RANGE) && (promise.notes[CTD_PRODUCER] || is_lock))
        compare_ranges(&promise, &values[CTD_PRODUCER]);
    if (find(&promise, values, CTD_NOTE_LENGTH))
        compare_lengths(&promise, &values[CTD_PRODUCER]);
    if (find(&promise, values, CTD_NOTE_ENCODING) && promise.notes[CTD_PRODUCER])
        compare_encodings(&promise);
    if (is_lock && find(&promise, values, CTD_NOTE_PATTERN))
        compare_patterns(&promise);
    if (is_lock && find(&promise, values, CTD_NOTE_UNIQUE) && !promise.notes[CTD_PRODUCER])
        ctd_report(comparer, site, CTD_FINDING_UNIQUE, "@ is no longer unique");
}
