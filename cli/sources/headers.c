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
           ctd_any_word_means(words, CTD_SAYS_GUARD);
}

void add_macros_and_headers(const struct macros *macros, struct unit *unit, struct scope *scope)
{
    struct ctd_map seen_files = {.arena = program_arena};
    for (uint32_t i = 0; i < unit->interface.count; i++) {
        struct ctd_declaration *declaration = unit->interface.declarations[i];
        declaration->header = header_holding(macros, scope, declaration->origin);
    }
    for (const struct macro *macro = macros->first; macro; macro = macro->next) {
        /* A header defines `__has_feature` and the like only for a compiler that lacks them. */
        const char *header = is_include_guard(macro, &seen_files) ||
                                     !strncmp(macro->name, "__has_", strlen("__has_"))
                                 ? NULL
                                 : header_holding(macros, scope, &macro->place);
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

static struct headers headers_of(const struct macros *macros, struct contents dump,
                                 struct scope *scope)
{
    struct unit *unit = read_unit(program_arena, dump);
    add_macros_and_headers(macros, unit, scope);
    return (struct headers){unit, scope, macros->files,
                            ctd_map_get_name(&macros->by_name, "__cplusplus")};
}

struct headers load_headers(const struct compilation *compilation, struct scope *scope,
                            const struct ctd_interface *locked)
{
    struct macros macros = read_macros(preprocess_files(compilation));
    return headers_of(&macros, dump_files(compilation, probes_of(&macros, scope, locked)), scope);
}

struct head_start {
    struct compilation compilation;
    struct scope *scope;
    struct scope own_scope; /* since a scope remembers each header that it is asked about */
    FILE *preprocessed;
    FILE *dump;
    FILE *messages;
    pid_t child; /* until it is waited for */
    struct macros macros;
    const char *probes;
    struct headers headers;
};

static void end_session(int number)
{
    (void)number;
    kill(0, SIGKILL);
}

static _Noreturn void run_ahead(struct head_start *start)
{
    setsid();
    signal(SIGTERM, end_session);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(fileno(start->messages), STDOUT_FILENO);
    dup2(fileno(start->messages), STDERR_FILENO);
    /* Two compiles must not share the files of -save-temps, so here any such file is an error. */
    const struct words flags =
        both_words(*start->compilation.flags, WORDS("-dumpdir", "/dev/null/"));
    start->compilation.flags = &flags;
    const char *text = preprocess_files(&start->compilation);
    struct macros macros = read_macros(text);
    const struct contents dump =
        dump_files(&start->compilation, probes_of(&macros, start->scope, NULL));
    _exit(fputs(text, start->preprocessed) < 0 ||
          !fwrite(dump.bytes, dump.length, 1, start->dump) || fflush(NULL));
}

struct head_start *start_headers(const struct compilation *compilation, struct scope *scope)
{
    const struct words compiler = default_compiler();
    struct head_start *start = ctd_alloc(program_arena, 1, sizeof *start);
    *start = (struct head_start){*compilation,
                                 scope,
                                 *scope,
                                 temporary_file(""),
                                 temporary_file(""),
                                 .messages = temporary_file("")};
    /* The child must find nothing to print but what the compiler says. */
    if (is_clang(&compiler))
        tell_of_stand_in();
    fflush(stdout);
    start->child = fork();
    if (!start->child)
        run_ahead(start);
    return start;
}

const struct headers *await_headers(struct head_start *start)
{
    int status;
    if (start->child) {
        const bool succeeded = start->child > 0 && waitpid(start->child, &status, 0) > 0 && !status;
        const char *text = take_contents(start->preprocessed).bytes;
        const struct contents dump = take_contents(start->dump);
        start->child = 0;
        if (take_contents(start->messages).length || !succeeded)
            return NULL;
        start->macros = read_macros(text);
        start->probes = probes_of(&start->macros, &start->own_scope, NULL);
        start->headers = headers_of(&start->macros, dump, &start->own_scope);
    }
    return start->probes ? &start->headers : NULL;
}

struct headers finish_headers(struct head_start *start, const struct words *files,
                              const struct ctd_interface *locked)
{
    if (await_headers(start) &&
        (!files || !strcmp(joined_words(files), joined_words(start->compilation.files))) &&
        !strcmp(probes_of(&start->macros, &start->own_scope, locked), start->probes))
        return start->headers;
    start->compilation.files = files ? files : start->compilation.files;
    return load_headers(&start->compilation, start->scope, locked);
}
