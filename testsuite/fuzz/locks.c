/* The input is a lock file. Its entries must conform to themselves, and survive being written. */
#include "fuzz.h"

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
    if (ctd_rule_parse(&fuzz_arena, rule_text, &rule))
        return false;
    compare(shape, shape, &rule);
    return true;
}

/* Returns false if any entry is damaged. */
static bool check_entries(const struct ctd_lock_file *file)
{
    bool are_whole = true;
    for (uint32_t i = 0; i < file->count; i++)
        for (uint32_t entry = 0; entry < file->sections[i].section.count; entry++)
            are_whole &= check_entry(&file->sections[i], entry);
    return are_whole;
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
