/* The options of ctdc validate. */
#include "cli/base/validation.h"

static const struct command command = {
    .name = "validate",
    .help = "Usage: ctdc validate [OPTION...] FILE TYPE DATA... [-- FLAG...]\n"
            "Checks data against the struct TYPE of the header FILE, and reports every fault.\n"
            "DATA is a CSV, JSON or Parquet file, which may be in gzip or zstd; a folder; a\n"
            "pattern; '-'; or a table, such as sqlite:shop.db#orders.\n\n"
            "  --policy RULE         how the columns must match the fields (default: exact)\n"
            "  --good FILE           write the good rows there\n"
            "  --bad FILE            write the bad rows there, with their reasons\n"
            "  --max-findings N      list this many, and then only count (default: "
            "1000)\n" DATA_OPTIONS_HELP,
    .least_operands = 3,
    .most_operands = UINT32_MAX,
    .runs_compiler = true,
    .reports = true,
};

struct validation read_validation(int argc, char **argv)
{
    struct validation asked = {.rule = "exact", .max_findings = "1000"};
    const struct option_spec options[] = {
        {"policy", 0, .value = &asked.rule}, {"good", 0, .value = &asked.good},
        {"bad", 0, .value = &asked.bad},     {"max-findings", 0, .value = &asked.max_findings},
        DATA_OPTIONS(&asked.data),           {0},
    };
    asked.arguments = parse_arguments(&command, options, argc, argv);
    return asked;
}
