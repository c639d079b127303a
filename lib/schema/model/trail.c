/* Paths and messages for import and export. */
#include "schema/model/trail.h"

#include "core/base/utf8.h"

enum {
    SHOWN_AT_EACH_END = 8 /* segments of a long path */
};

struct ctd_trail ctd_trail_inside(const struct ctd_trail *parent, const char *segment)
{
    return (struct ctd_trail){parent->outcome, parent, segment, false, parent->depth + 1};
}

struct ctd_trail ctd_trail_to_field(const struct ctd_trail *parent, const char *name)
{
    return (struct ctd_trail){parent->outcome, parent, name, true, parent->depth + 1};
}

static void add_path(struct ctd_text *text, const struct ctd_trail *trail, unsigned full_depth)
{
    if (!trail->parent)
        return;
    add_path(text, trail->parent, full_depth);
    if (trail->depth <= SHOWN_AT_EACH_END || trail->depth + SHOWN_AT_EACH_END > full_depth)
        ctd_text_printf(text, "%s%s", trail->is_field && trail->depth > 1 ? "." : "",
                        trail->segment);
    else if (trail->depth == SHOWN_AT_EACH_END + 1)
        ctd_text_puts(text, ".(...)");
}

static const char *sentence(const struct ctd_trail *trail, const char *predicate)
{
    struct ctd_text text = {.arena = trail->outcome->arena};
    ctd_text_puts(&text, trail->parent ? "field '" : "the schema ");
    add_path(&text, trail, trail->depth);
    ctd_text_printf(&text, "%s%s", trail->parent ? "' " : "", predicate);
    return text.bytes;
}

static const char *about_file(const struct ctd_outcome *outcome, const char *message)
{
    return ctd_printable(outcome->arena,
                         ctd_format(outcome->arena, "%s: %s", outcome->path, message));
}

void ctd_fail_file(struct ctd_outcome *outcome, const char *format, ...)
{
    struct ctd_text message = {.arena = outcome->arena};
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&message, format, arguments);
    va_end(arguments);
    outcome->error = about_file(outcome, message.bytes);
    longjmp(outcome->escape, 1);
}

void ctd_refuse(const struct ctd_trail *trail, const char *format, ...)
{
    struct ctd_text predicate = {.arena = trail->outcome->arena};
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&predicate, format, arguments);
    va_end(arguments);
    ctd_fail_file(trail->outcome, "%s", sentence(trail, predicate.bytes));
}

void ctd_caution(const struct ctd_trail *trail, const char *message)
{
    struct ctd_outcome *outcome = trail->outcome;
    if (outcome->warning_count < CTD_SCHEMA_MAX_WARNINGS)
        outcome->warnings[outcome->warning_count] = about_file(outcome, sentence(trail, message));
    outcome->warning_count++;
}

void ctd_check_depth(const struct ctd_trail *trail)
{
    if (trail->depth > CTD_SCHEMA_MAX_DEPTH)
        ctd_refuse(trail, "is nested more than %d levels deep", CTD_SCHEMA_MAX_DEPTH);
}
