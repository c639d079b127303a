/* The input is a lock file. Its entries must conform to themselves, and survive being written. */
#include "fuzz.h"

#include "core/interface/review/review.h"
#include "core/lock/file.h"

#include <string.h>

/* Returns false if the entry is damaged. */
static bool check_entry(const struct ctd_lock_file_section *read, uint32_t index)
{
    struct ctd_builder builder;
    struct ctd_shape shape = {&builder.table, 0};
    struct ctd_lock_error error = {0};
    struct ctd_rule rule;
    const char *rule_text;
    ctd_builder_init(&builder, &fuzz_arena);
    if (!ctd_lock_read_entry(&builder, &read->section, &read->section.entries[index], &shape.type,
                             &rule_text, &error)) {
        require(*error.message && ctd_lock_file_line(read, error.at), "a refusal gives no cause");
        return false;
    }
    compare_with_itself(shape);
    if (ctd_locks_interface(&read->section) && !strcmp(rule_text, CTD_INTERFACE_RULE))
        return true;
    if (ctd_rule_parse(&fuzz_arena, rule_text, &rule))
        return false;
    compare(shape, shape, &rule);
    return true;
}

/* Reviews each interface against each. Returns false if any is damaged. */
static bool check_interfaces(const struct ctd_lock_file *file)
{
    struct ctd_locked_interface *read = ctd_alloc(&fuzz_arena, file->count, sizeof *read);
    uint32_t count = 0;
    for (uint32_t i = 0; i < file->count; i++) {
        struct ctd_lock_error error = {0};
        const struct ctd_lock_section *section = &file->sections[i].section;
        if (ctd_locks_interface(section) &&
            !ctd_locked_interface_read(&fuzz_arena, section, &read[count++], &error)) {
            require(*error.message, "a refusal gives no cause");
            return false;
        }
    }
    for (uint32_t i = 0; i < count * count; i++) {
        const struct ctd_breaks breaks =
            ctd_review(&fuzz_arena, &read[i / count].interface, &read[i % count]);
        for (uint32_t j = 0; j < breaks.count; j++)
            require(*breaks.items[j].message && *ctd_break_text(&fuzz_arena, &breaks.items[j]),
                    "a break has no message");
    }
    return true;
}

/* Returns false if any entry is damaged. */
static bool check_entries(const struct ctd_lock_file *file)
{
    bool are_whole = true;
    for (uint32_t i = 0; i < file->count; i++)
        for (uint32_t entry = 0; entry < file->sections[i].section.count; entry++)
            are_whole &= check_entry(&file->sections[i], entry);
    return are_whole && check_interfaces(file);
}

void fuzz(struct input input)
{
    struct ctd_lock_file file;
    struct ctd_lock_file again;
    struct ctd_lock_file_error error;
    if (!ctd_lock_file_read(&fuzz_arena, input.at, input.length, &file, &error)) {
        require(*error.message && error.line, "a refusal gives no cause or no line");
        return;
    }
    /* The command writes no lock that holds a damaged entry. */
    if (!check_entries(&file))
        return;
    const char *written = ctd_lock_file_write(&fuzz_arena, &file);
    const bool reads_back =
        ctd_lock_file_read(&fuzz_arena, written, strlen(written), &again, &error);
    require(reads_back, "the written lock is refused: %s\n%s", error.message, written);
    require(check_entries(&again), "writing damaged an entry:\n%s", written);
    require(!strcmp(written, ctd_lock_file_write(&fuzz_arena, &again)),
            "a second writing differs from the first:\n%s", written);
}
