/* The options of ctdc validate. */
#include "cli/base/validation.h"

#include "cli/base/program.h"
#include "disk/uri.h"

#include <stdlib.h>
#include <string.h>

#define STAND_IN "<URI %u>"
#define VARIABLE "CTDC_URI_%u"

static struct words uris;

static const struct command command = {
    .name = "validate",
    .help = "Usage: ctdc validate [OPTION...] FILE TYPE DATA... [-- FLAG...]\n"
            "Checks data against the struct TYPE of the header FILE, and reports every fault.\n"
            "DATA is a CSV, JSON or Parquet file, which may be in gzip or zstd; a folder; a\n"
            "pattern; '-'; or a table, such as sqlite:shop.db#orders.\n\n"
            "  --policy RULE         how the columns must match the fields (default: exact,\n"
            "                        or backward for a struct from a JSON Schema)\n"
            "  --good FILE           write the good rows there\n"
            "  --bad FILE            write the bad rows there, with their reasons\n"
            "  --max-findings N      list this many, and then only count (default: "
            "1000)\n" DATA_OPTIONS_HELP,
    .least_operands = 3,
    .most_operands = UINT32_MAX,
    .runs_compiler = true,
    .reports = true,
};

void hand_over_uris(void)
{
    for (uint32_t i = 0; i < uris.count; i++)
        if (setenv(formatted(VARIABLE, i + 1), uris.items[i], true))
            fail("out of memory");
}

const char *revealed_operand(const char *operand)
{
    const unsigned number = (unsigned)strtoul(operand + strcspn(operand, " "), NULL, 10);
    const char *variable = formatted(VARIABLE, number);
    const char *uri = getenv(variable);
    if (!uri || strcmp(operand, formatted(STAND_IN, number)) != 0)
        return operand;
    uri = formatted("%s", uri);
    (void)unsetenv(variable);
    return uri;
}

/* The value of an option is no data, but may be put there by mistake. */
static void hide_uris(int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        const size_t option =
            *argv[i] == '-' && strchr(argv[i], '=') ? strcspn(argv[i], "=") + 1 : 0;
        if (!ctd_is_uri(argv[i] + option))
            continue;
        add_word(&uris, argv[i] + option);
        struct ctd_text stand_in = {.arena = program_arena};
        ctd_text_printf(&stand_in, "%.*s" STAND_IN, (int)option, argv[i], uris.count);
        argv[i] = stand_in.bytes;
    }
}

struct validation read_validation(int argc, char **argv)
{
    hide_uris(argc, argv);
    struct validation asked = {.max_findings = "1000"};
    const struct option_spec options[] = {
        {"policy", 0, .value = &asked.rule}, {"good", 0, .value = &asked.good},
        {"bad", 0, .value = &asked.bad},     {"max-findings", 0, .value = &asked.max_findings},
        DATA_OPTIONS(&asked.data),           {0},
    };
    asked.arguments = parse_arguments(&command, options, argc, argv);
    return asked;
}
