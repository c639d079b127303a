/* Writes a lock file. It includes nothing, since it is read before a program's feature macros. */
#include "core/lock/file.h"

#include "core/base/text.h"

#include <string.h>

/* The first line opens a conditional, so a compile rejects a file that is cut short anywhere. */
static const char new_head[] =
    "#ifndef __ASSEMBLER__\n"
    "/* Layouts frozen by `ctdc lock`. Enforce them with -fplugin=ctdc -include THIS_FILE.\n"
    " * Sizes and offsets are in bytes, unless they say \"bit\". You may edit this comment, and "
    "the\n"
    " * rule of each type. For any other change, run `ctdc lock` again. */\n"
    "/* clang-format off */\n";

static const char new_interface_head[] =
    "#ifndef __ASSEMBLER__\n"
    "/* An interface frozen by `ctdc lock --interface`. Check it with `ctdc lock --verify`, or in\n"
    " * each compile with -fplugin=ctdc -include THIS_FILE. You may edit this comment, the "
    "settings,\n"
    " * the idioms, and the rule of each type. For any other change, run `ctdc lock` again. */\n"
    "/* clang-format off */\n";

const char *ctd_target_macro(struct ctd_arena *arena, const char *target)
{
    struct ctd_text macro = {.arena = arena};
    ctd_text_printf(&macro, "__CTDC_TARGET_%.*s", (int)strcspn(target, " "), target);
    for (char *at = macro.bytes; (at = strchr(at, '-'));)
        *at = '_';
    return macro.bytes;
}

/* One statement a line, whatever lines the entry came in. */
static void write_entry(struct ctd_text *text, const struct ctd_lock_entry *entry)
{
    const int deepest_indent = 16;
    int depth = 0;
    ctd_text_puts(text, entry->start ? "\n" : "");
    for (const char *at = entry->start; at && at < entry->end;) {
        while (ctd_is_space(*at))
            at++;
        depth -= *at == '}';
        size_t length = depth || *at != '}' ? strcspn(at + 1, ";{}") + 1 : 0;
        length += length == 0 || at[length] != '}';
        ctd_text_printf(text, "%*s\"%.*s\"\n",
                        4 * (depth < deepest_indent ? depth : deepest_indent), "", (int)length, at);
        at += length;
        depth += at[-1] == '{';
    }
}

static void write_section(struct ctd_text *text, const struct ctd_lock_section *section)
{
    ctd_text_printf(
        text,
        "__extension__ typedef char ctdc_lock_ __attribute__((__unused__, __ctdc_lock__(\n"
        "\"ctdc lock version %d, target %s;\"\n",
        section->version ? (int)section->version : CTD_LOCK_VERSION, section->target);
    /* What people read and edit comes first. */
    for (enum ctd_block block = 0; block < CTD_DECLARATIONS; block++)
        write_entry(text, &section->blocks[block]);
    for (uint32_t i = 0; i < section->count; i++)
        write_entry(text, &section->entries[i]);
    for (enum ctd_block block = CTD_DECLARATIONS; block < CTD_BLOCK_COUNT; block++)
        write_entry(text, &section->blocks[block]);
    ctd_text_puts(text, ")));\n");
}

/* The sum lets a macro be defined as nothing. */
static void write_test(struct ctd_text *text, const struct ctd_lock_section *section)
{
    struct ctd_condition condition;
    const char *joint = section->is_portable ? "" : " &&";
    if (!section->is_portable)
        ctd_text_printf(text, " defined %s", ctd_target_macro(text->arena, section->target));
    for (const char *at = section->target; ctd_next_condition(text->arena, &at, &condition);
         joint = " &&") {
        ctd_text_printf(text, "%s %sdefined %s", joint, condition.value ? "" : "!",
                        condition.macro);
        if (condition.value)
            ctd_text_printf(text, " && (%s + 0) == %s", condition.macro, condition.value);
    }
    ctd_text_puts(text, "\n");
}

/* It names the macros, for the error that it causes. */
static const char *fallback_target(struct ctd_arena *arena, const struct ctd_lock_file *file)
{
    struct ctd_text target = {.arena = arena};
    struct ctd_condition condition;
    const char *joint = " with";
    ctd_text_puts(&target, CTD_NO_TARGET);
    for (const char *at = file->count ? file->sections->section.target : "";
         ctd_next_condition(arena, &at, &condition); joint = "")
        ctd_text_printf(&target, "%s !%s", joint, condition.macro);
    return target.bytes;
}

const char *ctd_lock_file_write(struct ctd_arena *arena, const struct ctd_lock_file *file)
{
    struct ctd_text text = {.arena = arena};
    const bool is_interface = file->count && ctd_locks_interface(&file->sections[0].section);
    const bool has_own_head = file->head && strcmp(file->head, new_head) != 0;
    ctd_text_puts(&text, has_own_head ? file->head : is_interface ? new_interface_head : new_head);
    ctd_text_puts(&text, "#ifdef __CTDC__\n");
    if (file->count == 1 && !strcmp(file->sections[0].section.target, CTD_PORTABLE_TARGET)) {
        write_section(&text, &file->sections[0].section);
    } else {
        for (uint32_t i = 0; i < file->count; i++) {
            const struct ctd_lock_section *section = &file->sections[i].section;
            ctd_text_puts(&text, i ? "#elif" : "#if");
            write_test(&text, section);
            write_section(&text, section);
        }
        ctd_text_puts(&text, "#else\n");
        write_section(&text, &(struct ctd_lock_section){.target = fallback_target(arena, file)});
        ctd_text_puts(&text, "#endif\n");
    }
    ctd_text_puts(&text, "#elif defined CTDC_REQUIRE_PLUGIN\n"
                         "#error CTDC_REQUIRE_PLUGIN is set, but the ctdc plugin is not loaded\n"
                         "#endif\n"
                         "#endif\n");
    return text.bytes;
}
