/* The preprocessor lists the macros, and then one compile gives their values and all the rest. */
#include "cli/sources/headers.h"

#include "cli/base/program.h"
#include "cli/sources/code.h"
#include "core/interface/model/vocabulary.h"

#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_include_guard(const struct macro *macro, struct ctd_map *seen_files)
{
    if (!macro->place.file || ctd_map_add_name(seen_files, macro->place.file, seen_files))
        return false;
    const struct ctd_name_words words = ctd_words_of(program_arena, macro->name);
    return !macro->parameters && (*macro->body == '\n' || !strncmp(macro->body, "1\n", 2)) &&
           ctd_any_word_means(&words, CTD_SAYS_GUARD);
}

void add_macros_and_headers(const struct macros *macros, struct unit *unit, struct scope *scope)
{
    struct ctd_map seen_files = {.arena = program_arena};
    for (uint32_t i = 0; i < unit->interface.count; i++) {
        struct ctd_declaration *declaration = unit->interface.declarations[i];
        declaration->header = header_of(scope, declaration->origin);
    }
    for (const struct macro *macro = macros->first; macro; macro = macro->next) {
        /* A header defines `__has_feature` and the like only for a compiler that lacks them. */
        const char *header = is_include_guard(macro, &seen_files) ||
                                     !strncmp(macro->name, "__has_", strlen("__has_"))
                                 ? NULL
                                 : header_of(scope, &macro->place);
        const struct ctd_declaration declaration = {
            .kind = CTD_DECLARES_MACRO,
            .name = macro->name,
            .header = header,
            .type = CTD_NONE,
            .value = ctd_map_get_name(&unit->macro_values, macro->name),
            .parameters = macro->parameters,
            .uses = header ? ctd_names_used_in(program_arena, macro->body) : NULL,
            .origin = &macro->place,
        };
        if (macro->is_defined)
            ctd_interface_add(&unit->interface, &declaration);
    }
    digest_code(macros, unit);
}

static void end_session(int number)
{
    (void)number;
    kill(0, SIGKILL);
}

static _Noreturn void run_ahead(struct compilation compilation, const struct header_choice *choice,
                                const struct head_start *start)
{
    struct words flags = {0};
    setsid();
    signal(SIGTERM, end_session);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(fileno(start->messages), STDOUT_FILENO);
    dup2(fileno(start->messages), STDERR_FILENO);
    /* Two compiles must not share the files of -save-temps, so here any such file is an error. */
    add_words(&flags, compilation.flags);
    add_word(&flags, "-dumpdir");
    add_word(&flags, "/dev/null/");
    compilation.flags = &flags;
    const char *text = preprocess_files(&compilation);
    struct macros macros = read_macros(text);
    const char *probes = probes_of(&macros, new_scope(compilation.files, choice), NULL);
    const struct contents dump = dump_files(&compilation, probes);
    _exit(fputs(text, start->preprocessed) < 0 || fputs(probes, start->probes) < 0 ||
          !fwrite(dump.bytes, dump.length, 1, start->dump) || fflush(NULL));
}

struct head_start start_headers(const struct compilation *compilation,
                                const struct header_choice *choice)
{
    struct head_start start = {.files = compilation->files,
                               .preprocessed = temporary_file(""),
                               .probes = temporary_file(""),
                               .dump = temporary_file(""),
                               .messages = temporary_file("")};
    start.child = fork();
    if (!start.child)
        run_ahead(*compilation, choice, &start);
    return start;
}

/* Unless all went well and in silence, the work is done again where the user can see it. */
static bool has_served(const struct head_start *start, const struct words *files)
{
    int status;
    bool serves = start->child > 0 && waitpid(start->child, &status, 0) == start->child &&
                  !status && files->count == start->files->count;
    for (uint32_t i = 0; serves && i < files->count; i++)
        serves = !strcmp(files->items[i], start->files->items[i]);
    return serves && !take_contents(start->messages).length;
}

struct headers finish_headers(const struct head_start *start, const struct compilation *compilation,
                              struct scope *scope, const struct ctd_interface *locked)
{
    const bool has_text = start && has_served(start, compilation->files);
    struct macros macros = read_macros(has_text ? take_contents(start->preprocessed).bytes
                                                : preprocess_files(compilation));
    const char *probes = probes_of(&macros, scope, locked);
    const bool has_dump = has_text && !strcmp(take_contents(start->probes).bytes, probes);
    struct unit *unit = read_unit(program_arena, has_dump ? take_contents(start->dump)
                                                          : dump_files(compilation, probes));
    add_macros_and_headers(&macros, unit, scope);
    return (struct headers){unit, scope, macros.files,
                            ctd_map_get_name(&macros.by_name, "__cplusplus")};
}

struct headers load_headers(const struct compilation *compilation, struct scope *scope,
                            const struct ctd_interface *locked)
{
    return finish_headers(NULL, compilation, scope, locked);
}
