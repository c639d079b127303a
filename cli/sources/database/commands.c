/* No shell sees a command: its text is only split into words. */
#include "cli/sources/database/commands.h"

#include "cli/base/files.h"
#include "cli/base/program.h"

#include <fnmatch.h>
#include <jansson.h>
#include <string.h>
#include <sys/stat.h>

static bool is_cmake_precompiled(const char *path)
{
    return !fnmatch("cmake_pch*.h*", basename(path), 0);
}

static struct words words_of(const json_t *entry, const char *file)
{
    const json_t *arguments = json_object_get(entry, "arguments");
    const char *command = json_string_value(json_object_get(entry, "command"));
    struct words words =
        split_words(!arguments && command ? command : "", formatted("the command for '%s'", file));
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *word = json_string_value(json_array_get(arguments, i));
        if (!word)
            fail("an argument for '%s' is not a string", file);
        add_word(&words, formatted("%s", word));
    }
    if (!words.count)
        fail("the entry for '%s' has no \"arguments\" and no \"command\"", file);
    return words;
}

/* CMake's precompiled header makes system headers of all that it includes, and may not be built
 * yet. So each of those is included by itself. */
static void include_precompiled(struct compile_command *command, const char *path)
{
    const char *text = read_file(resolve_path(command->directory, path)).bytes;
    for (const char *at = text; (at = strstr(at, "\n#include "));) {
        at += strlen("\n#include \"");
        add_word(&command->flags, "-include");
        add_word(&command->flags, ctd_copy_text(program_arena, at, strcspn(at, "\">\n")));
    }
}

/* Returns how many words from `first` on name CMake's precompiled header. */
static uint32_t take_precompiled(struct compile_command *command, const struct words *words,
                                 uint32_t first)
{
    const bool is_passed_on = !strcmp(words->items[first], "-Xclang");
    const uint32_t count = is_passed_on ? 4 : 2;
    if (first + count > words->count)
        return 0;
    const char *option = words->items[first + is_passed_on];
    const char *path = words->items[first + count - 1];
    if (fnmatch("-include*", option, 0) || !is_cmake_precompiled(path))
        return 0;
    if (!strcmp(option, "-include"))
        include_precompiled(command, path);
    return count;
}

#define WITH_OUTPUT "@(-o|-MF|-MT|-MQ|-aux-info)"
#define WRITING                                                                                    \
    "@(-[cSEM]|-o?*|--output=*|-M[MDPG]|-MMD|-M[FTQ]?*|-save-temps*|--coverage|"                   \
    "-ftest-coverage|-fdump-*|-fstack-usage|-gsplit-dwarf*|-ftime-trace*)"

/* -Wp passes on a list, in which -MD and -MMD name their file too. */
static void take_passed_on(struct compile_command *command, const char *list)
{
    const struct words words = split_at(list, ",");
    struct ctd_text kept = {.arena = program_arena};
    for (uint32_t i = 0; i < words.count; i++)
        if (matches_pattern(words.items[i], "@(-MD|-MMD|" WITH_OUTPUT ")"))
            i++;
        else if (!matches_pattern(words.items[i], WRITING))
            ctd_text_printf(&kept, "%s,%s", kept.length ? "" : "-Wp", words.items[i]);
    if (kept.length)
        add_word(&command->flags, kept.bytes);
}

/* Returns where the flags start. What `env` sets may matter to the compiler, so it stays. */
static uint32_t take_compiler(struct compile_command *command, const struct words *words)
{
    uint32_t i = 0;
    for (; i + 1 < words->count; i++) {
        const char *word = words->items[i];
        const char *name = basename(word);
        if (!strcmp(name, "cmake") && !strcmp(words->items[i + 1], "-E")) {
            i++;
        } else if (matches_pattern(word, "@(-*|+([A-Za-z0-9_])=*)")) {
            if (!command->compiler.count)
                add_word(&command->compiler, "env");
            add_word(&command->compiler, word);
            if (matches_pattern(word, "@(-u|--unset)") && i + 2 < words->count)
                add_word(&command->compiler, words->items[++i]);
        } else if (!matches_pattern(name, "@(env|ccache|sccache|distcc|icecc)")) {
            break;
        }
    }
    add_word(&command->compiler, words->items[i]);
    return i + 1;
}

static void take_words(struct compile_command *command, const struct words *words)
{
    for (uint32_t i = take_compiler(command, words); i < words->count; i++) {
        const char *word = words->items[i];
        const uint32_t taken = take_precompiled(command, words, i);
        if (!strcmp(word, "-o") && i + 1 < words->count)
            command->output = words->items[i + 1];
        if (taken)
            i += taken - 1;
        else if (matches_pattern(word, WITH_OUTPUT))
            i++;
        else if (matches_pattern(word, "-Wp,*"))
            take_passed_on(command, word + strlen("-Wp,"));
        else if (*word != '-' && !strcmp(resolve_path(command->directory, word), command->file))
            command->operand = word;
        /* One command may compile several files, and each has an entry. */
        else if (*word != '-' && is_source_file(word) &&
                 strcmp(words->items[i - 1], "-include") != 0)
            continue;
        else if (!matches_pattern(word, WRITING))
            add_word(&command->flags, word);
    }
}

static void add_entry(struct compile_commands *commands, const char *path, const json_t *entry)
{
    const char *directory = json_string_value(json_object_get(entry, "directory"));
    const char *file = json_string_value(json_object_get(entry, "file"));
    if (!directory || !file)
        fail("'%s' has an entry with no \"directory\" or no \"file\"", path);
    struct compile_command command = {.directory = path_beside(path, formatted("%s", directory)),
                                      .operand = formatted("%s", file)};
    command.file = resolve_path(command.directory, file);
    if (is_cmake_precompiled(file))
        return;
    if (!is_source_file(file)) {
        add_word(&commands->skipped, command.file);
        return;
    }
    const struct words words = words_of(entry, file);
    take_words(&command, &words);
    CTD_APPEND(program_arena, commands, command);
}

struct compile_commands read_compile_commands(const char *path)
{
    struct compile_commands commands = {0};
    struct stat status;
    json_error_t error;
    if (!stat(path, &status) && S_ISDIR(status.st_mode))
        path = formatted("%s/compile_commands.json", path);
    const struct contents text = read_file(path);
    json_t *entries = json_loadb(text.bytes, text.length, 0, &error);
    if (!entries)
        fail("%s:%d: this is not JSON: %s", path, error.line, error.text);
    for (size_t i = 0; i < json_array_size(entries); i++)
        add_entry(&commands, path, json_array_get(entries, i));
    json_decref(entries);
    if (!commands.count)
        fail("'%s' is not a list of commands that compile C or C++", path);
    return commands;
}

static struct words options_of(const struct compile_command *command)
{
    struct words options = {0};
    add_words(&options, &command->compiler);
    for (uint32_t i = 0; i < command->flags.count; i++) {
        const char *flag = command->flags.items[i];
        const bool has_value = i + 1 < command->flags.count && *command->flags.items[i + 1] != '-';
        add_word(&options, has_value ? formatted("%s %s", flag, command->flags.items[++i]) : flag);
    }
    return options;
}

struct words flags_apart(const struct compile_command *own, const struct compile_command *other)
{
    const struct words owned = options_of(own);
    const struct words others = options_of(other);
    struct words apart = {0};
    for (uint32_t i = 0; i < owned.count; i++)
        if (!has_word(&others, owned.items[i]) && !has_word(&apart, owned.items[i]))
            add_word(&apart, owned.items[i]);
    return apart;
}
