/* GCC keeps no names for the parameters of a callback, and in C++ no bound for an array. */
#include "cli/sources/code.h"

#include "cli/base/program.h"

#include <inttypes.h>

/* The ',' or ')' after the parameter that starts here. */
static const struct token *end_of_parameter(const struct token *at)
{
    for (int angles = 0; at->length && *at->start != ')' && (angles > 0 || *at->start != ',');
         at = past(at))
        angles += (*at->start == '<') - (*at->start == '>');
    return at;
}

/* The token after its name: that of a bound or a default, or else `end`. */
static const struct token *after_name(const struct token *at, const struct token *end)
{
    while (at < end && *at->start != '=' && (*at->start != '[' || *at[1].start == '['))
        at = past(at);
    return at;
}

void write_callback(struct ctd_text *written, const char *key, struct span span)
{
    for (const struct token *open = span.start; open < span.end && *open->start != '{'; open++) {
        struct ctd_text names = {.arena = program_arena};
        uint32_t count = 0;
        for (const struct token *before = open, *end;
             *open->start == '(' && strchr("(,", *before->start) && before->length; before = end) {
            const struct token *name =
                after_name(before + 1, end = end_of_parameter(before + 1)) - 1;
            const bool is_named = name > before + 1 && is_name_token(name);
            ctd_text_printf(&names, "%c%.*s", *before->start, is_named ? (int)name->length : 0,
                            name->start);
            count += is_named;
        }
        if (count > 1) {
            ctd_text_printf(written, " %s%s)", key, names.bytes);
            return;
        }
    }
}

struct scope_of_use {
    const struct ctd_interface *interface;
    const char *user;
};

/* From the scope of the function outwards. */
static const char *value_of(void *context, const char *name)
{
    const struct scope_of_use *use = context;
    for (const char *inner = use->user;;) {
        const size_t scope = ctd_scope_length(inner);
        const struct ctd_declaration *found =
            ctd_find_constant(use->interface, formatted("%.*s%s", (int)scope, inner, name));
        if (found || !scope)
            return found ? found->value : NULL;
        inner = ctd_copy_text(program_arena, inner, scope - strlen("::"));
    }
}

/* Its tokens, unless they have a plain value. NULL if there are none. */
static const char *bound_at(const struct token *open, struct scope_of_use use)
{
    struct ctd_text text = {.arena = program_arena};
    for (const struct token *at = open + 1, *end = past(open) - 1; at < end; at++)
        ctd_text_add(&text, at->start, at->length);
    const char *value =
        text.length ? ctd_plain_value(program_arena, text.bytes, value_of, &use) : NULL;
    return value ? value : text.bytes;
}

void write_parameters(struct ctd_text *written, const struct token *name, const char *function,
                      const struct ctd_interface *constants)
{
    const struct token *before =
        name + (is_token(name, "operator") && *name[1].start == '(' ? 3 : 0);
    while (before->length && !strchr("(;", *before->start))
        before++;
    /* As in `int f OF((int a))`. */
    before += *before->start == '(' && *before[1].start == '(';
    for (uint32_t position = 1; before->length && strchr("(,", *before->start); position++) {
        const struct token *end = end_of_parameter(before + 1);
        const struct token *rest = after_name(before + 1, end);
        const char *bound = constants && *rest->start == '['
                                ? bound_at(rest, (struct scope_of_use){constants, function})
                                : NULL;
        if (bound)
            ctd_text_printf(written, " %" PRIu32 "[%s]", position, bound);
        if (rest - before > 2)
            write_callback(written, formatted("%" PRIu32, position),
                           (struct span){before + 1, before + 1, rest});
        before = end;
    }
    /* As in `void (*get(int id))(int x, int y)`. */
    if (before->length && *before[1].start == ')' && *before[2].start == '(')
        write_callback(written, "", (struct span){before + 2, before + 2, past(before + 2)});
}
