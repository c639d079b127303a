/* Guesses which extra field is a missing field under a new name. */
#include "core/compare/common/pairing.h"

#include "core/base/near_name.h"
#include "core/shape/notes.h"

#include <string.h>

enum {
    /* Unfed times extra fields. Past it, each unfed field meets only the extra one of its rank. */
    COMPARISON_BUDGET = 250000,
    COMPARED_LEVELS = 4,
};

/* A cheap likeness of type, which does not look inside structs. */
static bool are_alike(const struct ctd_comparer *comparer, const struct ctd_candidate *extra,
                      const struct ctd_candidate *missing)
{
    struct ctd_value values[2];
    ctd_value_of(comparer->tables[CTD_PRODUCER], &extra->slot, &values[CTD_PRODUCER]);
    ctd_value_of(comparer->tables[CTD_CONTRACT], &missing->slot, &values[CTD_CONTRACT]);
    for (int level = 0; level < COMPARED_LEVELS; level++) {
        /* A source of text only learns a column's type from the field that it feeds. */
        if (comparer->check->is_data && values[CTD_PRODUCER].form == CTD_FORM_STRING)
            return true;
        if (ctd_is_scalar(&values[CTD_PRODUCER]) || ctd_is_scalar(&values[CTD_CONTRACT]))
            return ctd_scalars_match(comparer, values);
        if (values[CTD_PRODUCER].form != values[CTD_CONTRACT].form)
            return false;
        if (values[CTD_PRODUCER].form != CTD_FORM_LIST)
            break;
        for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
            values[side] = ctd_element_value(comparer->tables[side], &values[side]);
    }
    return true;
}

/* Whether the producer says that its field once had the name of the contract's. */
static bool was_called(const struct ctd_comparer *comparer, const struct ctd_candidate *extra,
                       const struct ctd_candidate *missing)
{
    const struct ctd_table *table = comparer->tables[CTD_PRODUCER];
    const struct ctd_notes notes = ctd_notes_of(table, extra->slot.member);
    for (CTD_EACH(note, notes))
        if (note->kind == CTD_NOTE_FORMER_NAME &&
            !strcmp(ctd_note_text(table, note, 0), missing->name))
            return true;
    return false;
}

/* Then they are two fields, whatever their names suggest. */
static bool have_other_ids(const struct ctd_comparer *comparer, const struct ctd_candidate *extra,
                           const struct ctd_candidate *missing)
{
    return ctd_candidate_id(comparer, CTD_PRODUCER, extra) &&
           ctd_candidate_id(comparer, CTD_CONTRACT, missing);
}

static void hint_at_reused_name(const struct ctd_comparer *comparer,
                                const struct ctd_candidate *extra,
                                const struct ctd_candidate *missing, struct ctd_finding *finding)
{
    finding->hint = ctd_format(comparer->arena, "this '%s' is another field: its id is %s, not %s",
                               extra->name, ctd_candidate_id(comparer, CTD_PRODUCER, extra),
                               ctd_candidate_id(comparer, CTD_CONTRACT, missing));
    finding->hint_member = extra->slot.member;
}

static void add_hint(const struct ctd_comparer *comparer, const struct ctd_candidate *extra,
                     const struct ctd_candidate *missing, struct ctd_finding *finding)
{
    const bool has_alias = comparer->tables[CTD_PRODUCER]->members[extra->slot.member].alias;
    finding->hint = ctd_format(comparer->arena, "'%s' looks like a new name for '%s'", extra->name,
                               missing->name);
    finding->hint_member = extra->slot.member;
    finding->hint_name =
        has_alias || extra->is_spliced || !ctd_is_identifier(missing->name) ? NULL : missing->name;
}

static bool is_paired(const struct ctd_pairing *pairing, uint32_t index)
{
    return index >= pairing->count || (pairing->couples[index].candidates[CTD_PRODUCER] &&
                                       pairing->couples[index].candidates[CTD_CONTRACT]);
}

void ctd_hint_at_rename(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                        uint32_t missing, struct ctd_finding *finding)
{
    const struct ctd_candidate *wanted = pairing->couples[missing].candidates[CTD_CONTRACT];
    const struct ctd_candidate *best = NULL;
    unsigned best_score = 0;
    if (!finding || (comparer->flags & CTD_BY_POSITION))
        return;
    for (uint32_t i = 0; i < pairing->count; i++) {
        const struct ctd_candidate *extra = pairing->couples[i].candidates[CTD_PRODUCER];
        if (pairing->couples[i].candidates[CTD_CONTRACT])
            continue;
        if (have_other_ids(comparer, extra, wanted)) {
            if (!strcmp(extra->name, wanted->name))
                hint_at_reused_name(comparer, extra, wanted, finding);
            continue;
        }
        if (was_called(comparer, extra, wanted)) {
            best = extra;
            break;
        }
        const enum ctd_nearness nearness = ctd_name_nearness(extra->name, wanted->name);
        const bool is_alike = are_alike(comparer, extra, wanted);
        /* In a layout, a field that takes another's exact place needs no likeness of name. */
        const bool took_its_place = !(comparer->flags & CTD_STRUCTURAL) && i == missing + 1 &&
                                    is_paired(pairing, missing - 1) && is_paired(pairing, i + 1) &&
                                    extra->offset == wanted->offset;
        const bool is_likely =
            nearness >= CTD_NEAR || (is_alike && (nearness >= CTD_RELATED || took_its_place));
        const unsigned score = is_likely ? 1 + 2 * (unsigned)nearness + is_alike : 0;
        if (score > best_score) {
            best_score = score;
            best = extra;
        }
    }
    if (best)
        add_hint(comparer, best, wanted, finding);
}

static bool overlap(const struct ctd_candidate *left, const struct ctd_candidate *right)
{
    return left->offset < right->offset + right->width &&
           right->offset < left->offset + left->width;
}

bool ctd_hint_at_spare_field(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                             uint32_t lone, struct ctd_finding *finding)
{
    const struct ctd_candidate *extra = pairing->couples[lone].candidates[CTD_PRODUCER];
    const struct ctd_candidate *missing = pairing->couples[lone].candidates[CTD_CONTRACT];
    for (uint32_t i = 0; finding && i < pairing->count; i++) {
        const struct ctd_couple *other = &pairing->couples[i];
        const struct ctd_candidate *spare = missing ? missing : other->candidates[CTD_CONTRACT];
        const struct ctd_candidate *user = extra ? extra : other->candidates[CTD_PRODUCER];
        if (!spare || !user || user->partner || !overlap(spare, user) ||
            !ctd_is_spare_name(spare->name))
            continue;
        /* A spare field that is gone has a finding of its own, which gets the hint. */
        if (extra && !spare->partner)
            return false;
        const char *parent = ctd_site_path(comparer->arena, pairing->site);
        finding->hint = ctd_format(
            comparer->arena,
            "'%s' takes the place of '%s'; if that was spare, add reserved(%s) to the rule",
            user->name, spare->name, ctd_path_join(comparer->arena, parent, spare->name));
        finding->hint_member = user->slot.member;
        return true;
    }
    return false;
}

static void warn(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                 struct ctd_candidate *extra, struct ctd_candidate *unfed)
{
    const struct ctd_couple couple = {{extra, unfed}};
    const struct ctd_site site = ctd_couple_site(comparer, pairing, &couple);
    const char *path = ctd_site_path(comparer->arena, &site);
    const char *parent = ctd_site_path(comparer->arena, pairing->site);
    const char *extra_path = ctd_path_join(comparer->arena, parent, extra->name);
    struct ctd_finding *finding =
        ctd_report(comparer, &site, CTD_FINDING_RENAME,
                   "nothing feeds field '%s', and '%s' goes unused; settle it with "
                   "rename(%s=%s) or ignore(%s)",
                   path, extra_path, extra_path, path, extra_path);
    if (finding)
        add_hint(comparer, extra, unfed, finding);
}

void ctd_warn_of_renames(struct ctd_comparer *comparer, const struct ctd_pairing *pairing)
{
    struct ctd_candidate **lone[2];
    uint32_t counts[2] = {0, 0};
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        lone[side] = ctd_alloc_raw(comparer->arena, pairing->count, sizeof(struct ctd_candidate *));
        for (uint32_t i = 0; i < pairing->count; i++)
            if (pairing->couples[i].candidates[side] && !pairing->couples[i].candidates[!side])
                lone[side][counts[side]++] = pairing->couples[i].candidates[side];
    }
    comparer->work += (uint64_t)counts[CTD_PRODUCER] * counts[CTD_CONTRACT];
    const bool is_thorough = comparer->work <= COMPARISON_BUDGET;
    for (uint32_t i = 0; i < counts[CTD_CONTRACT]; i++) {
        struct ctd_candidate *unfed = lone[CTD_CONTRACT][i];
        if (!(comparer->flags & CTD_KEEP) &&
            !ctd_may_go_unfed(comparer->tables[CTD_CONTRACT], &unfed->slot))
            continue;
        for (uint32_t j = is_thorough ? 0 : i; j < counts[CTD_PRODUCER] && (is_thorough || j == i);
             j++) {
            struct ctd_candidate *extra = lone[CTD_PRODUCER][j];
            if (have_other_ids(comparer, extra, unfed))
                continue;
            if (was_called(comparer, extra, unfed) ||
                (ctd_name_nearness(extra->name, unfed->name) >= CTD_LENGTHENED &&
                 are_alike(comparer, extra, unfed))) {
                warn(comparer, pairing, extra, unfed);
                break;
            }
        }
    }
}
