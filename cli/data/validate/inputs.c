/* Inputs: see inputs.h. */
#include "cli/data/validate/inputs.h"

#include "cli/base/process.h"
#include "cli/base/program.h"
#include "cli/base/validation.h"
#include "cli/data/tables.h"
#include "cli/data/validate/lake.h"
#include "core/base/map.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct lister {
    struct inputs inputs;
    struct ctd_map paths;
    const char *data;
    struct ctd_scope *scope;
    struct ctd_listing listing;
};

static const char *kept(const char *text)
{
    return text ? ctd_copy_text(program_arena, text, strlen(text)) : NULL;
}

static void list(struct ctd_scope *scope, void *argument)
{
    struct lister *lister = argument;
    lister->scope = scope;
    lister->listing = ctd_list_files(scope, lister->data);
}

static void add_file(struct lister *lister, const struct ctd_listed_file *listed)
{
    struct inputs *inputs = &lister->inputs;
    const char *path = kept(listed->path);
    if (ctd_map_add_name(&lister->paths, path, lister))
        return;
    struct ctd_partition *partitions =
        ctd_alloc(program_arena, listed->partition_count, sizeof *partitions);
    for (uint32_t i = 0; i < listed->partition_count; i++) {
        partitions[i] = listed->partitions[i];
        partitions[i].name = kept(partitions[i].name);
        partitions[i].value = kept(partitions[i].value);
    }
    const struct input input = {path, .file = {path, partitions, listed->partition_count,
                                               kept(listed->problem), listed->lake}};
    CTD_PUSH(program_arena, inputs->items, inputs->count, inputs->capacity, input);
}

static void add_files(struct lister *lister)
{
    ctdc_report *report = NULL;
    if (ctd_scope_open(&report, list, lister))
        fail("%s", ctdc_report_finding(report, 0)->message);
    const uint32_t count = lister->listing.count;
    for (uint32_t i = 0; i < count; i++)
        add_file(lister, &lister->listing.items[i]);
    ctd_scope_free(lister->scope);
    if (!count)
        fail("'%s' matches no file of data", lister->data);
}

struct inputs list_inputs(const struct words *data)
{
    struct lister lister = {.paths = {.arena = program_arena}};
    struct inputs *inputs = &lister.inputs;
    for (uint32_t i = 0; i < data->count; i++) {
        ctdc_table *table = ctd_alloc(program_arena, 1, sizeof *table);
        lister.data = revealed_operand(data->items[i]);
        if (table_of_argument(lister.data, table))
            CTD_PUSH(program_arena, inputs->items, inputs->count, inputs->capacity,
                     ((struct input){table_label(lister.data), .table = table}));
        else
            add_files(&lister);
    }
    for (uint32_t i = 0; i < inputs->count; i++)
        inputs->items[i].needs_copy = inputs->count > 1 && !strcmp(inputs->items[i].label, "-");
    return lister.inputs;
}

/* One of several inputs may be opened twice. */
static FILE *copy_of_standard_input(void)
{
    FILE *copy = temporary_file("");
    char block[BUFSIZ];
    for (size_t length; (length = fread(block, 1, sizeof block, stdin));)
        (void)fwrite(block, 1, length, copy);
    if (ferror(stdin) || fflush(copy) || ferror(copy) || dup2(fileno(copy), STDIN_FILENO) < 0)
        fail("cannot copy the standard input: %s", strerror(errno));
    return copy;
}

ctdc_file file_of_input(struct input *input, ctdc_file settings)
{
    settings.path = input->file.path;
    if (input->file.lake) {
        if (!input->copy)
            input->file.problem = save_live_rows(&input->file, input->copy = temporary_file(""));
        settings.path = ctd_format(program_arena, "/dev/fd/%d", fileno(input->copy));
        settings.format = CTDC_PARQUET;
    } else if (input->needs_copy) {
        input->copy = input->copy ? input->copy : copy_of_standard_input();
        (void)lseek(STDIN_FILENO, 0, SEEK_SET);
    }
    return settings;
}
