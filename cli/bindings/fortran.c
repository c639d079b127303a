/* Fortran's debug information lacks the interfaces, but gfortran can write them as C. It writes its
 * structs in the order of their names, which C may not be able to compile. */
#include "cli/bindings/binding.h"

#include "cli/base/paths.h"
#include "cli/base/process.h"
#include "cli/base/program.h"

#include <stdlib.h>
#include <string.h>

#define OPENING "typedef struct "

struct definition {
    const char *name;
    const char *text; /* NULL once it is written */
};

struct definitions {
    struct definition *items;
    uint32_t count;
    uint32_t capacity;
};

static void write_definition(const struct definitions *all, struct definition *definition,
                             struct ctd_text *header)
{
    const char *text = definition->text;
    definition->text = NULL;
    for (uint32_t i = 0; text && i < all->count; i++)
        if (all->items[i].text && strstr(text, all->items[i].name))
            write_definition(all, &all->items[i], header);
    ctd_text_puts(header, text ? text : "");
}

static const char *in_order(const char *text)
{
    struct ctd_text header = {.arena = program_arena};
    struct ctd_text rest = {.arena = program_arena};
    struct definitions all = {0};
    /* Its own #include lines and macros end with the first empty line. */
    const char *body = strstr(text, "\n\n") ? strstr(text, "\n\n") + 1 : text;
    ctd_text_add(&header, text, (size_t)(body - text));
    for (const char *start; (start = strstr(body, OPENING)) && strstr(start, "\n}");) {
        const char *name = start + strlen(OPENING);
        const char *end = strchrnul(strstr(start, "\n}") + 1, '\n');
        const struct definition definition = {formatted("    %.*s ", (int)strcspn(name, " "), name),
                                              text_between(start, end)};
        ctd_text_add(&rest, body, (size_t)(start - body));
        CTD_APPEND(program_arena, &all, definition);
        body = end;
    }
    for (uint32_t i = 0; i < all.count; i++)
        write_definition(&all, &all.items[i], &header);
    ctd_text_printf(&header, "%s%s", ctd_text_string(&rest), body);
    return header.bytes;
}

const char *header_of_fortran(const char *path)
{
    const char *compiler = getenv("FC");
    const char *folder = temporary_folder(NULL);
    const struct words command =
        both_words(split_words(compiler && *compiler ? compiler : "gfortran", "$FC"),
                   WORDS("-fc-prototypes", "-fsyntax-only", "-J", folder, absolute_path(path)));
    const struct answer answer = ask_program("the Fortran compiler", &command, "");
    fputs(answer.errors, stderr);
    if (!answer.succeeded)
        fail("the Fortran compiler failed on '%s'; give it its flags in $FC", path);
    const char *header = join_path(folder, "fortran.h");
    write_file(header, in_order(answer.output.bytes));
    return header;
}
