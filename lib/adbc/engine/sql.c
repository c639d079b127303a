/* Names and text as parts of an SQL statement, in which they stay data. */
#include "adbc/engine/engine.h"

static const char *quoted(struct ctd_scope *scope, const char *text, char quote)
{
    struct ctd_text result = {.arena = &scope->arena};
    ctd_text_add(&result, &quote, 1);
    for (; *text; text++) {
        ctd_text_add(&result, text, 1);
        if (*text == quote)
            ctd_text_add(&result, text, 1);
    }
    ctd_text_add(&result, &quote, 1);
    return ctd_text_string(&result);
}

const char *ctd_sql_name(struct ctd_scope *scope, const char *name)
{
    return quoted(scope, name, '"');
}

const char *ctd_sql_string(struct ctd_scope *scope, const char *text)
{
    return quoted(scope, text, '\'');
}

void ctd_sql_list_add(struct ctd_text *list, const char *format, ...)
{
    if (list->length)
        ctd_text_puts(list, ", ");
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(list, format, arguments);
    va_end(arguments);
}
