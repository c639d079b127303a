/* ctdc explain: why a kind of finding matters, and how to make the change safely. */
#include "cli/commands/commands.h"
#include "cli/report/kinds.h"
#include "cli/report/output.h"

#include <string.h>

enum {
    LINE_WIDTH = 80
};

static void print_paragraph(const char *text)
{
    size_t column = 0;
    for (size_t length; (length = strcspn(text, " ")); text += length + (text[length] == ' ')) {
        const bool wraps = column + length >= LINE_WIDTH;
        printf("%s%.*s", wraps ? "\n" : column ? " " : "", (int)length, text);
        column = wraps || !column ? length : column + 1 + length;
    }
    putchar('\n');
}

static void print_example(const char *heading, const char *code)
{
    printf("\n%s\n", heading);
    for (size_t length; (length = strcspn(code, "\n")); code += length + (code[length] == '\n'))
        printf("    %.*s\n", (int)length, code);
}

static void print_guide(const struct kind_guide *guide)
{
    print_paragraph(formatted("ctdc-%s: %s.", guide->tag, guide->meaning));
    putchar('\n');
    print_paragraph(guide->harm);
    print_example("Before:", guide->before);
    print_example("After:", guide->after);
    putchar('\n');
    print_paragraph(formatted("To do it safely: %s", guide->remedy));
}

static json_t *guide_json(const struct kind_guide *guide)
{
    return json_pack("{s:s, s:s, s:s, s:s, s:s, s:s, s:s}", "kind", guide->tag, "meaning",
                     guide->meaning, "why", guide->harm, "options", guide->options, "before",
                     guide->before, "after", guide->after, "remedy", guide->remedy);
}

/* A tag may be pasted from a message, as "[ctdc-type]". */
static const struct kind_guide *guide_to(const char *word)
{
    const char *tag = word + (*word == '[');
    tag += strncmp(tag, "ctdc-", strlen("ctdc-")) ? 0 : strlen("ctdc-");
    tag = ctd_copy_text(program_arena, tag, strcspn(tag, "]"));
    for (const struct kind_guide *guide = kind_guides; guide->tag; guide++)
        if (!strcmp(guide->tag, tag))
            return guide;
    fail("there is no kind of finding '%s'; 'ctdc explain' lists them", word);
}

static void list_kinds(void)
{
    json_t *list = json_array();
    for (const struct kind_guide *guide = kind_guides; guide->tag; guide++)
        if (prints_json)
            json_array_append_new(list, guide_json(guide));
        else
            printf("%-12s %s\n", guide->tag, guide->meaning);
    if (prints_json)
        print_json(json_incref(list));
    json_decref(list);
}

static int run(const struct command *command, int argc, char **argv)
{
    const struct words kinds =
        parse_arguments(command, (const struct option_spec[]){{0}}, argc, argv).operands;
    if (!kinds.count)
        list_kinds();
    else if (prints_json)
        print_json(guide_json(guide_to(kinds.items[0])));
    else
        print_guide(guide_to(kinds.items[0]));
    return finish(EXIT_CONFORMS);
}

const struct command explain_command = {
    .name = "explain",
    .summary = "say why a kind of finding matters, and what to do",
    .help = "Usage: ctdc explain [KIND]\n"
            "KIND is the tag that ends a message, such as 'offset' for [ctdc-offset]. Without it,\n"
            "lists the kinds.\n\n",
    .most_operands = 1,
    .reports = true,
    .run = run,
};
