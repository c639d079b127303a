/* Errors and warnings, as GCC diagnostics. */
#include "plugin/shapes/diagnostics.h"

#include "plugin/gcc/scratch.h"

bool drift_only_warns;

static int own_error_count;

bool source_has_errors()
{
    return errorcount > own_error_count || sorrycount;
}

location_t user_location(location_t location)
{
    return expansion_point_location_if_in_system_header(location);
}

bool emit_diagnostic_text(location_t location, bool is_error, const char *text)
{
    scratch arena;
    text = ctd_printable(arena, text);
    if (is_error) {
        own_error_count++;
        error_at(location, "%s", text);
        return true;
    }
    const bool saved = warns_in_system_headers();
    warns_in_system_headers() = true;
    const bool was_shown = warning_at(location, 0, "%s", text);
    warns_in_system_headers() = saved;
    return was_shown;
}

void report_misuse(location_t location, const char *format, ...)
{
    scratch arena;
    ctd_text text = {arena, nullptr, 0, 0};
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&text, format, arguments);
    va_end(arguments);
    ctd_text_puts(&text, " [ctdc-usage]");
    emit_diagnostic_text(user_location(location), true, text.bytes);
}

void report_unsupported(location_t location, const char *message)
{
    scratch arena;
    emit_diagnostic_text(user_location(location), true,
                         ctd_format(arena, "%s [ctdc-unsupported]", message));
}

void report_unproven(location_t location, const char *rule_text, const char *message)
{
    scratch arena;
    ctd_rule rule;
    ctd_rule_parse(arena, rule_text, &rule);
    emit_diagnostic_text(user_location(location), !drift_only_warns && !(rule.flags & CTD_WARN),
                         ctd_format(arena, "%s [ctdc-type]", message));
}
