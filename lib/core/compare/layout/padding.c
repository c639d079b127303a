/* Finds implicit padding. An unnamed bit-field is written out, so it is not implicit. */
#include "core/compare/layout/layout.h"

#include "core/shape/spelling.h"

#include <inttypes.h>

static const char *amount(struct ctd_arena *arena, uint64_t bits)
{
    return bits % 8 ? ctd_format(arena, "%" PRIu64 " bit%s", bits, bits == 1 ? "" : "s")
                    : ctd_bytes(arena, bits / 8);
}

static void refuse_in_record(struct ctd_comparer *comparer, const struct ctd_site *site,
                             uint32_t type)
{
    const struct ctd_table *table = comparer->tables[CTD_PRODUCER];
    const uint64_t size = table->types[type].size * 8;
    struct ctd_candidates sides[2] = {{0}, {.type = CTD_NONE}};
    struct ctd_ranges covered = {.arena = comparer->arena};
    ctd_collect_candidates(comparer, site, CTD_PRODUCER, type, &sides[CTD_PRODUCER]);
    for (uint32_t i = 0; i < sides[CTD_PRODUCER].count; i++) {
        const struct ctd_candidate *candidate = &sides[CTD_PRODUCER].items[i];
        const bool is_tail = i + 1 == sides[CTD_PRODUCER].count && size > candidate->offset &&
                             (table->types[candidate->slot.type].flags & CTD_FLEXIBLE);
        if (!(candidate->slot.marks & CTD_ANONYMOUS))
            ctd_ranges_add(&covered, candidate->offset,
                           is_tail ? size - candidate->offset : candidate->width);
    }
    ctd_ranges_merge(&covered);

    /* Each gap is reported at the first field that starts where the gap ends. */
    uint32_t next_range = covered.count && !covered.items[0].start;
    for (uint32_t i = 0; i < sides[CTD_PRODUCER].count; i++) {
        struct ctd_candidate *candidates[2] = {&sides[CTD_PRODUCER].items[i], NULL};
        if (candidates[0]->slot.marks & CTD_ANONYMOUS)
            continue;
        const struct ctd_site field = ctd_candidate_site(comparer, site, sides, candidates);
        for (;
             next_range < covered.count && covered.items[next_range].start <= candidates[0]->offset;
             next_range++) {
            const uint64_t start = next_range ? covered.items[next_range - 1].end : 0;
            ctd_report(comparer, &field, CTD_FINDING_PADDING, "@ follows %s of padding at %s",
                       amount(comparer->arena, covered.items[next_range].start - start),
                       ctd_offset_text(comparer->arena, start, false));
        }
        if (candidates[0]->takes_part)
            ctd_refuse_padding(comparer, &field, candidates[0]->slot.type);
    }
    const uint64_t end = covered.count ? covered.items[covered.count - 1].end : 0;
    struct ctd_site whole = *site;
    whole.places[CTD_CONTRACT] = (struct ctd_place){CTD_NONE, CTD_NONE};
    if (end < size)
        ctd_report(comparer, &whole, CTD_FINDING_PADDING, "@ ends in %s of padding at %s",
                   amount(comparer->arena, size - end),
                   ctd_offset_text(comparer->arena, end, false));
}

void ctd_refuse_padding(struct ctd_comparer *comparer, const struct ctd_site *site, uint32_t type)
{
    const struct ctd_type *padded = ctd_type_at(comparer, CTD_PRODUCER, type);
    struct ctd_pair *pair;
    if (padded->kind == CTD_FLOAT && ctd_floats[padded->detail].bits < padded->size * 8)
        ctd_report(comparer, site, CTD_FINDING_PADDING, "@ is %s, which holds %s of padding",
                   ctd_floats[padded->detail].name,
                   amount(comparer->arena, padded->size * 8 - ctd_floats[padded->detail].bits));
    const bool has_parts = padded->kind == CTD_ARRAY || padded->kind == CTD_COMPLEX ||
                           (ctd_is_record(padded) && !(padded->flags & CTD_OPAQUE));
    if (!has_parts ||
        !ctd_pair_open(comparer, site, (uint32_t[]){type, CTD_NONE}, CTD_AS_PADDING, &pair))
        return;
    if (ctd_is_record(padded)) {
        refuse_in_record(comparer, site, type);
    } else {
        const struct ctd_site element = ctd_site_inside(comparer, site, "[]");
        ctd_refuse_padding(comparer, padded->kind == CTD_ARRAY ? &element : site, padded->target);
    }
    ctd_pair_close(comparer, pair);
}
