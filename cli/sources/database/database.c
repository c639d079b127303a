/* A source file is compiled as its entry says. A header has no entry, so it is compiled with the
 * flags of each file that includes it. */
#include "cli/sources/database/database.h"

#include "cli/base/program.h"
#include "cli/sources/database/workers.h"
#include "cli/sources/compiler.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum output {
    DUMP,
    PREPROCESSED,
};

struct job {
    const struct compile_command *command;
    bool is_for_headers;
};

struct loading {
    const struct compilation *given;
    struct scope *scope;
    const struct ctd_interface *locked;
    struct words headers; /* real paths */
    struct job *jobs;
    uint32_t count;
    uint32_t capacity;
    struct ctd_map paths; /* from a folder and a path there, to what resolve_path gives */
    struct words files;   /* that were read */
    struct ctd_map known_files;
    struct build build;
    const char *target;
    struct version_marks versions;
};

/* An interface needs the plugin, so GCC then stands in for Clang. */
static bool uses_clang(const struct loading *loading, const struct words *compiler)
{
    return !loading->scope && is_clang(compiler);
}

static const char *preprocess(const struct loading *loading, const struct compilation *compilation)
{
    return (uses_clang(loading, compilation->compiler) ? preprocess_with_clang
                                                       : preprocess_files)(compilation);
}

static struct words included_headers(const struct loading *loading,
                                     const struct compilation *source)
{
    struct words real = {0};
    struct words included = {0};
    FOR_EACH (file, read_macros(preprocess(loading, source)).files)
        add_word(&real, real_path(file));
    FOR_EACH (header, loading->headers)
        if (has_word(&real, header))
            add_word(&included, header);
    return included;
}

static void run(void *context, uint32_t index, struct contents outputs[OUTPUTS_OF_A_JOB])
{
    const struct loading *loading = context;
    const struct compile_command *command = loading->jobs[index].command;
    const char *suffix = strrchr(command->file, '.');
    struct words files = WORDS(command->operand);
    struct words flags = {0};
    if (chdir(command->directory))
        fail("cannot enter '%s': %s", command->directory, strerror(errno));
    if (suffix && strcmp(suffix, ".c") != 0 && strcmp(suffix, ".i") != 0)
        add_word(&flags, "-xc++");
    add_words(&flags, &command->flags);
    add_words(&flags, loading->given->flags);
    /* The build shows its own warnings, and a file that is not the main one may get others. */
    add_word(&flags, "-w");
    const struct compilation compilation = {
        .files = &files, .flags = &flags, .compiler = &command->compiler};
    if (loading->jobs[index].is_for_headers)
        files = included_headers(loading, &compilation);
    if (!files.count)
        return;
    const char *text = loading->jobs[index].is_for_headers ? preprocess(loading, &compilation) : "";
    struct macros macros = read_macros(text);
    outputs[PREPROCESSED] = (struct contents){text, strlen(text)};
    outputs[DUMP] =
        uses_clang(loading, &command->compiler)
            ? compile_with_clang(&compilation)
            : dump_files(&compilation, loading->scope
                                           ? probes_of(&macros, loading->scope, loading->locked)
                                           : NULL);
}

struct relocation {
    struct loading *loading;
    const char *directory;
    struct ctd_text key;
};

static const char *relocated(struct relocation *relocation, const char *path)
{
    struct ctd_text *key = &relocation->key;
    if (!path || *path == '<') /* as "<built-in>" */
        return path;
    key->length = 0;
    ctd_text_puts(key, relocation->directory);
    ctd_text_add(key, "", 1);
    ctd_text_puts(key, path);
    const char *known = ctd_map_get(&relocation->loading->paths, key->bytes, key->length);
    if (known)
        return known;
    known = resolve_path(relocation->directory, path);
    ctd_map_add(&relocation->loading->paths, ctd_copy_text(program_arena, key->bytes, key->length),
                key->length, (void *)known);
    return known;
}

static void relocate(struct relocation *relocation, struct source_place *places, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        places[i].file = relocated(relocation, places[i].file);
}

/* A dump of types alone has names in place of declarations. */
static void declare_names(struct unit *unit)
{
    for (uint32_t type = 0; type < unit->table.type_count; type++) {
        const struct ctd_type *named = &unit->table.types[type];
        for (const struct unit_name *name = unit->names_of_type[type]; name; name = name->next) {
            const bool is_own = !named->name || strchr(name->text, ' ') ||
                                ((named->flags & CTD_TYPEDEF_NAME) &&
                                 !strcmp(name->text, ctd_string(&unit->table, named->name)));
            ctd_interface_add(
                &unit->interface,
                &(struct ctd_declaration){.kind = is_own ? CTD_DECLARES_TYPE : CTD_DECLARES_TYPEDEF,
                                          .name = name->text,
                                          .type = type,
                                          .origin = &unit->type_places[type]});
        }
    }
}

static void note_files(struct relocation *relocation, const struct words *files)
{
    struct loading *loading = relocation->loading;
    for (uint32_t i = 0; i < files->count; i++) {
        const char *file = relocated(relocation, files->items[i]);
        if (!ctd_map_add_name(&loading->known_files, real_path(file), loading))
            add_word(&loading->files, file);
    }
}

static void keep_version_marks(struct relocation *relocation, const struct version_marks *marks)
{
    struct version_marks *kept = &relocation->loading->versions;
    FOR_EACH (mark, *marks) {
        mark.name = formatted("%s", mark.name);
        mark.spelling = formatted("%s", mark.spelling);
        relocate(relocation, &mark.place, 1);
        CTD_APPEND(program_arena, kept, mark);
    }
}

/* Returns its target. */
static const char *merge_dump(struct relocation *relocation, struct contents dump,
                              struct macros *macros)
{
    struct loading *loading = relocation->loading;
    struct unit *unit = read_unit(relocation->key.arena, dump);
    relocate(relocation, unit->type_places, unit->table.type_count);
    relocate(relocation, unit->member_places, unit->table.member_count);
    keep_version_marks(relocation, &unit->versions);
    if (loading->scope) {
        FOR_EACH (declaration, declarations_of(&unit->interface))
            relocate(relocation, (struct source_place *)declaration->origin, 1);
        for (struct macro *macro = macros->first; macro; macro = macro->next)
            relocate(relocation, &macro->place, 1);
        add_macros_and_headers(macros, unit, loading->scope);
    } else {
        declare_names(unit);
    }
    merge_all(loading->build.merge,
              &(struct merge_part){&unit->interface, unit->type_places, unit->member_places});
    return formatted("%s", unit->target);
}

static void take(void *context, uint32_t index, const struct contents outputs[OUTPUTS_OF_A_JOB])
{
    struct loading *loading = context;
    struct build *build = &loading->build;
    const struct compile_command *command = loading->jobs[index].command;
    struct ctd_arena scratch;
    if (!outputs[DUMP].length)
        return;
    ctd_arena_init(&scratch, NULL, 0, program_arena->out_of_memory);
    struct relocation relocation = {loading, command->directory, {.arena = &scratch}};
    struct macros macros = read_macros(outputs[PREPROCESSED].bytes);
    note_files(&relocation, &macros.files);
    build->commands[build->merge->part_count] = command;
    const char *target = uses_clang(loading, &command->compiler)
                             ? merge_object(build->merge, command->file, outputs[DUMP])
                             : merge_dump(&relocation, outputs[DUMP], &macros);
    ctd_arena_release(&scratch);
    if (target && loading->target && strcmp(loading->target, target) != 0)
        fail("'%s' is for the target %s, and '%s' for %s; name the files of one target at a time",
             command->file, target, build->commands[0]->file, loading->target);
    loading->target = target ? target : loading->target;
}

static void plan_jobs(struct loading *loading, const struct compile_commands *commands)
{
    const struct words *files = loading->given->files;
    for (uint32_t i = 0; i < files->count; i++) {
        const char *file = resolve_path(".", files->items[i]);
        const uint32_t before = loading->count;
        if (access(file, R_OK))
            fail("cannot read '%s': %s", file, strerror(errno));
        for (uint32_t entry = 0; entry < commands->count; entry++)
            if (!strcmp(commands->items[entry].file, file))
                CTD_PUSH(program_arena, loading->jobs, loading->count, loading->capacity,
                         ((struct job){&commands->items[entry], false}));
        if (!is_source_file(file))
            add_word(&loading->headers, real_path(file));
        else if (loading->count == before)
            fail("'%s' has no entry for '%s'", loading->given->database, file);
    }
    if (loading->scope && (loading->count || !files->count))
        fail("an interface is what some headers declare; with -p, name only the public headers");
    for (uint32_t entry = 0; (loading->headers.count || !files->count) && entry < commands->count;
         entry++)
        CTD_PUSH(program_arena, loading->jobs, loading->count, loading->capacity,
                 ((struct job){&commands->items[entry], files->count}));
}

struct headers load_database(const struct compilation *compilation, struct scope *scope,
                             const struct ctd_interface *locked)
{
    const struct compile_commands commands = read_compile_commands(compilation->database);
    const struct ctd_map empty = {.arena = program_arena};
    struct loading loading = {compilation, scope, locked, .paths = empty, .known_files = empty};
    plan_jobs(&loading, &commands);
    /* Here, so that the workers neither ask nor tell again. */
    for (uint32_t i = 0; i < loading.count; i++)
        if (is_clang(&loading.jobs[i].command->compiler) && scope)
            tell_of_stand_in();
    loading.build.merge = new_merge();
    loading.build.commands =
        ctd_alloc(program_arena, loading.count, sizeof(struct compile_command *));
    const uint32_t failed = run_jobs(&(struct jobs){loading.count, &loading, run, take});
    if (failed < loading.count)
        fail(
            "cannot read the types of '%s' as '%s' compiles it; if it needs generated files, build "
            "first, or else name the other files",
            loading.jobs[failed].command->file, compilation->database);
    FOR_EACH (header, loading.headers)
        if (!ctd_map_get_name(&loading.known_files, header))
            fail("no file of '%s' includes '%s'", compilation->database, resolve_path(".", header));

    if (!loading.target)
        fail("these files define no types");

    struct unit *unit = finish_merge(loading.build.merge, settle_conflict, &loading.build);
    unit->target = loading.target;
    unit->versions = loading.versions;
    unit->disagreements = loading.build.disagreements;
    if (commands.skipped.count && !compilation->files->count)
        add_word(&unit->caveats,
                 formatted("%s, as that is not C or C++", names_text(&commands.skipped)));
    return (struct headers){unit, scope, loading.files, false};
}
