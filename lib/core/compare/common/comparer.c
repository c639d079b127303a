/* Paths, findings, the depth limit and the memory of pairs, for every part of the comparer. */
#include "core/compare/common/comparer.h"

#include <string.h>

enum {
    LONGEST_PATH_IN_A_FAULT = 120
};

static uint64_t saturating_add(uint64_t left, uint64_t right)
{
    return left > UINT64_MAX - right ? UINT64_MAX : left + right;
}

struct ctd_site ctd_site_inside(struct ctd_comparer *comparer, const struct ctd_site *parent,
                                const char *segment)
{
    return (struct ctd_site){
        .parent = parent,
        .segment = segment,
        .places = {parent->places[CTD_PRODUCER], parent->places[CTD_CONTRACT]},
        .state = ctd_path_advance(&comparer->matcher, parent->state, segment),
    };
}

static bool needs_dot(const struct ctd_site *site)
{
    return site->is_field && site->parent->segment;
}

const char *ctd_site_path(struct ctd_arena *arena, const struct ctd_site *site)
{
    size_t length = 0;
    for (const struct ctd_site *at = site; at->segment; at = at->parent)
        length += strlen(at->segment) + needs_dot(at);
    char *path = ctd_alloc(arena, length + 1, 1);
    for (const struct ctd_site *at = site; at->segment; at = at->parent) {
        length -= strlen(at->segment);
        memcpy(path + length, at->segment, strlen(at->segment));
        if (needs_dot(at))
            path[--length] = '.';
    }
    return path;
}

static bool is_muted(const struct ctd_comparer *comparer, enum ctd_finding_kind kind)
{
    return comparer->is_survey || comparer->gave_up ||
           ((comparer->flags & CTD_ACCEPTS_ALL) && kind != CTD_FINDING_USAGE);
}

bool ctd_count_unlisted(struct ctd_comparer *comparer, enum ctd_finding_kind kind)
{
    if (is_muted(comparer, kind))
        return true;
    if (comparer->report->count < CTD_MAX_FINDINGS || !comparer->report->has_drift)
        return false;
    comparer->found = saturating_add(comparer->found, 1);
    comparer->report->unlisted = saturating_add(comparer->report->unlisted, 1);
    return true;
}

struct ctd_finding *ctd_report(struct ctd_comparer *comparer, const struct ctd_site *site,
                               enum ctd_finding_kind kind, const char *format, ...)
{
    if (is_muted(comparer, kind))
        return NULL;
    comparer->found = saturating_add(comparer->found, 1);
    struct ctd_finding *finding = ctd_report_add(comparer->arena, comparer->report, kind);
    if (!finding)
        return NULL;
    struct ctd_text message = {.arena = comparer->arena};
    finding->path = ctd_site_path(comparer->arena, site);
    memcpy(finding->places, site->places, sizeof site->places);
    if (*format == '@' && site->segment)
        ctd_text_printf(&message, "field '%s'", finding->path);
    else if (*format == '@')
        ctd_text_puts(&message, "the type");
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&message, format + (*format == '@'), arguments);
    va_end(arguments);
    finding->message = message.bytes;
    return finding;
}

void ctd_give_up(struct ctd_comparer *comparer, const struct ctd_site *site, const char *reason)
{
    const char *path = ctd_site_path(comparer->arena, site);
    ctd_report(comparer, site, CTD_FINDING_UNSUPPORTED, "%s, at '%.*s%s'", reason,
               LONGEST_PATH_IN_A_FAULT, path, strlen(path) > LONGEST_PATH_IN_A_FAULT ? "..." : "");
    comparer->gave_up = true;
}

bool ctd_refuse_unsupported(struct ctd_comparer *comparer, const struct ctd_site *site,
                            const uint32_t types[2])
{
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        const struct ctd_type *type = ctd_type_at(comparer, side, types[side]);
        if (type->kind == CTD_UNSUPPORTED) {
            ctd_report(comparer, site, CTD_FINDING_UNSUPPORTED,
                       "@%s is %s, which ctdc cannot model", side ? " of the contract" : "",
                       ctd_string(comparer->tables[side], type->name));
            return true;
        }
    }
    return false;
}

bool ctd_descend(struct ctd_comparer *comparer, const struct ctd_site *site)
{
    if (comparer->depth >= CTD_MAX_DEPTH && !comparer->gave_up)
        ctd_give_up(comparer, site,
                    ctd_format(comparer->arena, "types nest more than %d deep", CTD_MAX_DEPTH));
    comparer->depth += !comparer->gave_up;
    return !comparer->gave_up;
}

void ctd_ascend(struct ctd_comparer *comparer)
{
    comparer->depth--;
}

/* A pair that is still open is assumed to match, which ends recursive types: any difference is
 * found by the visit that opened it. A pair that differed is compared again, so that each path to
 * it is reported, but only while there is room to list findings; after that they are counted. */
bool ctd_pair_open(struct ctd_comparer *comparer, const struct ctd_site *site,
                   const uint32_t types[2], enum ctd_relation relation, struct ctd_pair **pair)
{
    struct ctd_pair *fresh = ctd_alloc_raw(comparer->arena, 1, sizeof *fresh);
    *fresh = (struct ctd_pair){.key = {(uintptr_t)site->state, {types[0], types[1]}, relation}};
    struct ctd_pair *known = ctd_map_add(&comparer->pairs, &fresh->key, sizeof fresh->key, fresh);
    *pair = known ? known : fresh;
    if (known && (known->is_open || !known->found))
        return false;
    if (known && comparer->report->count == CTD_MAX_FINDINGS) {
        comparer->found = saturating_add(comparer->found, known->found);
        comparer->report->unlisted = saturating_add(comparer->report->unlisted, known->found);
        return false;
    }
    if (!ctd_descend(comparer, site))
        return false;
    (*pair)->is_open = true;
    (*pair)->found = comparer->found;
    return true;
}

void ctd_pair_close(struct ctd_comparer *comparer, struct ctd_pair *pair)
{
    pair->is_open = false;
    pair->found = comparer->found - pair->found;
    ctd_ascend(comparer);
}
