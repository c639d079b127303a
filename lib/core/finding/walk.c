/* Paths, findings and the depth limit, for the comparer and for the planner of conversions. */
#include "core/finding/walk.h"

#include <string.h>

enum {
    LONGEST_PATH_IN_A_FAULT = 120
};

static uint64_t saturating_add(uint64_t left, uint64_t right)
{
    return left > UINT64_MAX - right ? UINT64_MAX : left + right;
}

static void add_path(struct ctd_text *path, const struct ctd_site *site)
{
    if (site->segment) {
        add_path(path, site->parent);
        ctd_path_add(path, site->segment, site->is_field);
    }
}

const char *ctd_site_path(struct ctd_arena *arena, const struct ctd_site *site)
{
    struct ctd_text path = {.arena = arena};
    add_path(&path, site);
    return ctd_text_string(&path);
}

static bool is_muted(const struct ctd_walk *walk, enum ctd_finding_kind kind)
{
    return walk->gave_up || (walk->muted >> kind & 1);
}

void ctd_walk_add_unlisted(struct ctd_walk *walk, uint64_t count)
{
    walk->found = saturating_add(walk->found, count);
    walk->report->unlisted = saturating_add(walk->report->unlisted, count);
}

bool ctd_walk_count_unlisted(struct ctd_walk *walk, enum ctd_finding_kind kind)
{
    if (is_muted(walk, kind))
        return true;
    if (!ctd_report_is_full(walk->report) || !walk->report->has_drift)
        return false;
    ctd_walk_add_unlisted(walk, 1);
    return true;
}

struct ctd_finding *ctd_walk_report(struct ctd_walk *walk, const struct ctd_site *site,
                                    enum ctd_finding_kind kind, const char *format, ...)
{
    if (is_muted(walk, kind))
        return NULL;
    walk->found = saturating_add(walk->found, 1);
    struct ctd_finding *finding = ctd_report_add(walk->arena, walk->report, kind);
    if (!finding)
        return NULL;
    struct ctd_text message = {.arena = walk->arena};
    finding->path = ctd_site_path(walk->arena, site);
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

void ctd_walk_give_up(struct ctd_walk *walk, const struct ctd_site *site, const char *reason)
{
    const char *path = ctd_site_path(walk->arena, site);
    ctd_walk_report(walk, site, CTD_FINDING_UNSUPPORTED, "%s, at '%.*s%s'", reason,
                    LONGEST_PATH_IN_A_FAULT, path,
                    strlen(path) > LONGEST_PATH_IN_A_FAULT ? "..." : "");
    walk->gave_up = true;
}

bool ctd_walk_descend(struct ctd_walk *walk, const struct ctd_site *site)
{
    if (walk->depth >= CTD_MAX_DEPTH && !walk->gave_up)
        ctd_walk_give_up(walk, site,
                         ctd_format(walk->arena, "types nest more than %d deep", CTD_MAX_DEPTH));
    walk->depth += !walk->gave_up;
    return !walk->gave_up;
}
