/* The preprocessor expands each macro, in a file that follows the user's. */
#include "cli/locks/configuration.h"

#include "cli/sources/database/commands.h"
#include "cli/sources/dwarf/binaries.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

struct words macros_of_lock(const struct stored_lock *lock)
{
    struct words macros = {0};
    struct ctd_condition condition;
    for (uint32_t i = 0; lock && i < lock->file.count; i++)
        for (const char *at = lock->sections[i].target;
             ctd_next_condition(program_arena, &at, &condition);)
            add_new_word(&macros, condition.macro);
    return macros;
}

static void enter(const char *folder)
{
    if (chdir(folder))
        fail("cannot enter '%s': %s", folder, strerror(errno));
}

/* A build has one configuration, so its first source file that was named speaks for all. */
static const char *preprocess_in_build(const struct compilation *given, const char *probe)
{
    const struct compile_commands commands = read_compile_commands(given->database);
    const struct compile_command *command = commands.items;
    const char *home = real_path(".");
    for (uint32_t i = 0; given->files->count && i < commands.count; i++)
        if (!strcmp(commands.items[i].file, resolve_path(".", given->files->items[0])))
            command = &commands.items[i];
    const struct words files = WORDS(command->operand, probe);
    struct words flags = {0};
    add_words(&flags, &command->flags);
    add_words(&flags, given->flags);
    enter(command->directory);
    const char *text = preprocess_files(
        &(struct compilation){.files = &files, .flags = &flags, .compiler = &command->compiler});
    enter(home);
    return text;
}

static const char *preprocess_with(const struct compilation *given, const char *text)
{
    const char *probe = formatted("/dev/fd/%d", fileno(temporary_file(text)));
    struct words files = {0};
    if (given->database)
        return preprocess_in_build(given, probe);
    for (uint32_t i = 0; i < given->files->count; i++)
        if (is_binary(given->files->items[i]))
            fail("'%s' is compiled, so it does not say which configuration it has",
                 given->files->items[i]);
    add_words(&files, given->files);
    add_word(&files, probe);
    return preprocess_files(&(struct compilation){.files = &files, .flags = given->flags});
}

/* As `#if (MACRO + 0)` will see it. */
static long long value_of(const char *macro, const char *expansion)
{
    struct ctd_text text = {.arena = program_arena};
    for (const char *at = expansion; *at && *at != '@'; at++) {
        if (at[0] == '\n' && at[1] == '#')
            at += strcspn(at + 1, "\n");
        else if (!ctd_is_space(*at) && *at != '(' && *at != ')')
            ctd_text_add(&text, at, 1);
    }
    char *end;
    errno = 0;
    const long long value = strtoll(ctd_text_string(&text), &end, 0);
    if (errno || value == INT64_MIN || (*end && (end == text.bytes || end[strspn(end, "uUlL")])))
        fail("the macro %s is '%s'; to pick a configuration it must be an integer, empty or "
             "undefined",
             macro, text.bytes);
    return value;
}

const char *read_configuration(const struct words *macros, const struct compilation *compilation)
{
    struct ctd_text probe = {.arena = program_arena};
    struct ctd_text configuration = {.arena = program_arena};
    struct words sorted = {0};
    if (!macros->count)
        return "";
    for (uint32_t i = 0; i < macros->count; i++)
        add_new_word(&sorted, macros->items[i]);
    sort_words(&sorted);
    for (uint32_t i = 0; i < sorted.count; i++) {
        if (!ctd_is_identifier(sorted.items[i]))
            fail("--config takes the name of a macro, not '%s'; give its value after '--', with -D",
                 sorted.items[i]);
        ctd_text_printf(&probe, "#ifdef %s\nctdc_configuration_%" PRIu32 "_ %s @\n#endif\n",
                        sorted.items[i], i, sorted.items[i]);
    }
    const char *text = preprocess_with(compilation, probe.bytes);
    ctd_text_puts(&configuration, " with");
    for (uint32_t i = 0; i < sorted.count; i++) {
        const char *label = formatted("ctdc_configuration_%" PRIu32 "_", i);
        const char *found = strstr(text, label);
        if (found)
            ctd_text_printf(&configuration, " %s=%lld", sorted.items[i],
                            value_of(sorted.items[i], found + strlen(label)));
        else
            ctd_text_printf(&configuration, " !%s", sorted.items[i]);
    }
    return configuration.bytes;
}

static const char *completed(const char *target, const char *configuration)
{
    struct ctd_text text = {.arena = program_arena};
    struct ctd_condition given;
    struct ctd_condition own;
    ctd_text_printf(&text, "%.*s with", (int)strcspn(target, " "), target);
    while (ctd_next_condition(program_arena, &configuration, &given)) {
        for (const char *at = target; ctd_next_condition(program_arena, &at, &own);)
            given = strcmp(own.macro, given.macro) != 0 ? given : own;
        ctd_text_printf(&text, given.value ? " %s=%s" : " !%s%s", given.macro,
                        given.value ? given.value : "");
    }
    return text.bytes;
}

void adopt_macros(struct stored_lock *lock, const char *configuration)
{
    for (uint32_t i = 0; *configuration && i < lock->file.count; i++) {
        const char *was = lock->sections[i].target;
        const char *now = completed(was, configuration);
        if (!strcmp(was, now))
            continue;
        say("note: the section for %s is taken to be that for %s. If it was made with other flags, "
            "name a new macro first with those",
            was, now);
        lock->sections[i].target = lock->file.sections[i].section.target = now;
        lock->is_renamed = true;
    }
}
