/* Inputs: see inputs.h. */
#include "cli/data/validate/inputs.h"

#include "cli/base/process.h"
#include "cli/base/program.h"
#include "cli/base/validation.h"
#include "core/base/map.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void add_files(struct inputs *inputs, struct ctd_map *paths, const char *data)
{
    const struct ctd_listing listing = list_files(data);
    if (!listing.count)
        fail("'%s' matches no file of data", data);
    FOR_EACH (file, listing)
        if (!ctd_map_add_name(paths, file.path, paths))
            CTD_APPEND(program_arena, inputs, ((struct input){file.path, .file = file}));
}

struct inputs list_inputs(const struct words *data)
{
    struct inputs inputs = {0};
    struct ctd_map paths = {.arena = program_arena};
    for (uint32_t i = 0; i < data->count; i++) {
        ctdc_table *table = ctd_alloc(program_arena, 1, sizeof *table);
        const char *operand = revealed_operand(data->items[i]);
        if (table_of_argument(operand, table))
            CTD_APPEND(program_arena, &inputs,
                       ((struct input){table_label(operand), .table = table}));
        else
            add_files(&inputs, &paths, operand);
    }
    for (uint32_t i = 0; i < inputs.count; i++)
        inputs.items[i].needs_copy = inputs.count > 1 && !strcmp(inputs.items[i].label, "-");
    return inputs;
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
        settings.path = formatted("/dev/fd/%d", fileno(input->copy));
        settings.format = CTDC_PARQUET;
    } else if (input->needs_copy) {
        input->copy = input->copy ? input->copy : copy_of_standard_input();
        (void)lseek(STDIN_FILENO, 0, SEEK_SET);
    }
    return settings;
}
