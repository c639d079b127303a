/* The lists come in the order of their first items. */
#include "cli/report/remark.h"

#include "core/base/utf8.h"

#include <stdio.h>
#include <string.h>

static struct words headings;
static struct ctd_map lists;

/* Names and messages stay text: no emphasis, link, tag or mention comes of them. */
static const char *escaped(const char *text)
{
    struct ctd_text result = {.arena = program_arena};
    for (const char *at = ctd_printable(program_arena, text); *at; at++)
        ctd_text_printf(&result, strchr("\\`*_[]<>|~&#@$", *at) ? "\\%c" : "%c", *at);
    return ctd_text_string(&result);
}

void add_markdown_item(const char *heading, const char *name, const char *message)
{
    struct ctd_text *list = entry_in(&lists, heading, sizeof *list);
    list->arena = program_arena;
    add_new_word(&headings, heading);
    name = ctd_printable(program_arena, name);
    if (strchr(name, '`'))
        ctd_text_printf(list, "- %s", escaped(name));
    else
        ctd_text_printf(list, "- `%s`", name);
    ctd_text_printf(list, "%s%s\n", message ? ": " : "", message ? escaped(message) : "");
}

void print_markdown(const struct words *summary)
{
    for (uint32_t i = 0; i < summary->count; i++)
        printf("%s%s\n", i ? "\n" : "", escaped(summary->items[i]));
    FOR_EACH (heading, headings) {
        const struct ctd_text *list = ctd_map_get_name(&lists, heading);
        printf("\n### %s\n\n%s", heading, list->bytes);
    }
}
