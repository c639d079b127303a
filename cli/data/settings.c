/* The command's options and operands as the library takes them, and its messages in the command's
 * terms. */
#include "cli/data/jobs.h"

#include "cli/base/program.h"

#include <limits.h>
#include <string.h>

uint64_t number_of_option(const char *option, const char *text, uint64_t most)
{
    const char *end = text;
    uint64_t number;
    if (!ctd_read_number(&end, &number) || *end || number > most)
        fail("%s takes a whole number, not '%s'", option, text);
    return number;
}

/* 0 if the option was not given, and otherwise the place of its value among `choices`, from 1. */
static int choice_of(const char *option, const char *text, const char *const *choices,
                     const char *wanted)
{
    for (int i = 0; text && choices[i]; i++)
        if (ctd_equal_ignoring_case(text, choices[i]))
            return i + 1;
    if (text)
        fail("%s must be %s, not '%s'", option, wanted, text);
    return 0;
}

static const char *character_of(const char *option, const char *text, bool may_be_empty)
{
    if (text && !strcmp(text, "\\t"))
        return "\t";
    if (text && (strlen(text) > 1 || (!*text && !may_be_empty)))
        fail("%s takes one ASCII character, not '%s'", option, text);
    return text;
}

ctdc_file file_settings(const struct data_options *asked)
{
    const char *delimiter = character_of("--delimiter", asked->delimiter, false);
    struct words null_texts = {0};
    add_words(&null_texts, &asked->null_texts);
    add_word(&null_texts, NULL);
    return (ctdc_file){
        .size = sizeof(ctdc_file),
        .format = (ctdc_format)choice_of("--data-format", asked->data_format,
                                         (const char *[]){"csv", "json", "parquet", NULL},
                                         "csv, json or parquet"),
        .delimiter = *(delimiter ? delimiter : ""),
        .decimal_comma = asked->decimal_comma,
        .decimal_point = asked->decimal_point,
        .skip_lines = (unsigned)number_of_option(
            "--skip-lines", asked->skip_lines ? asked->skip_lines : "0", INT_MAX),
        .encoding = asked->encoding,
        .quote = character_of("--quote", asked->quote, true),
        .escape = character_of("--escape", asked->escape, true),
        .header = (ctdc_header)choice_of("--header", asked->header,
                                         (const char *[]){"yes", "no", NULL}, "yes or no"),
        .null_texts = null_texts.items,
        .date_format = asked->date_format,
    };
}

struct ctd_listing list_files(const char *data)
{
    static struct ctd_scope lasting;
    if (!lasting.arena.out_of_memory)
        ctd_arena_init(&lasting.arena, NULL, 0, program_arena->out_of_memory);
    return ctd_list_files(&lasting, data);
}

const char *in_command_terms(const char *message)
{
    static const char *const terms[][2] = {
        {"set .format to CTDC_CSV, CTDC_JSON or CTDC_PARQUET", "use --data-format"},
        {"set .encoding to", "use --encoding"},
        {"set .decimal_comma", "use --decimal-comma"},
        {"set .decimal_point", "use --decimal-point"},
        {"although .decimal_comma", "although --decimal-comma"},
        {"set .date_format", "use --date-format"},
        {"set .delimiter", "use --delimiter"},
        {"set .escape", "use --escape"},
        {"set .quote to", "use --quote"},
        {"set .header", "use --header"},
        {"set .skip_lines", "use --skip-lines"},
    };
    for (size_t i = 0; i < CTD_COUNT_OF(terms); i++) {
        const char *term = strstr(message, terms[i][0]);
        /* A cell that the message quotes stays as it is. */
        if (term && !strstr(term, "', which"))
            message = formatted("%.*s%s%s", (int)(term - message), message, terms[i][1],
                                term + strlen(terms[i][0]));
    }
    return message;
}
