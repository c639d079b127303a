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
            "  --max-findings N      list this many, and then only count (default: 1000)\n"
            "  --data-format FORMAT  csv, json or parquet, if the names do not tell\n"
            "  --delimiter CHAR      CSV: between cells (default: what the header has)\n"
            "  --quote CHAR          CSV: around a cell, or '' for none (default: \")\n"
            "  --escape CHAR         CSV: before a quote inside a cell\n"
            "  --header yes|no       CSV: whether the first row has the names\n"
            "  --null TEXT           CSV: read this as null, as an empty cell is; may repeat\n"
            "  --date-format FORMAT  CSV: of dates, for strptime, such as %d/%m/%Y\n"
            "  --encoding NAME       CSV: utf-8, utf-16 or latin-1\n"
            "  --skip-lines N        CSV: pass over this many lines first\n"
            "  --decimal-comma       CSV: read 1,5 as one and a half\n",
    .least_operands = 3,
    .most_operands = UINT32_MAX,
    .runs_compiler = true,
    .reports = true,
};

struct validation read_validation(int argc, char **argv)
{
    struct validation asked = {.rule = "exact", .max_findings = "1000", .skip_lines = "0"};
    const struct option_spec options[] = {
        {"policy", 0, .value = &asked.rule},
        {"good", 0, .value = &asked.good},
        {"bad", 0, .value = &asked.bad},
        {"max-findings", 0, .value = &asked.max_findings},
        {"data-format", 0, .value = &asked.data_format},
        {"delimiter", 0, .value = &asked.delimiter},
        {"quote", 0, .value = &asked.quote},
        {"escape", 0, .value = &asked.escape},
        {"header", 0, .value = &asked.header},
        {"null", 0, .values = &asked.null_texts},
        {"date-format", 0, .value = &asked.date_format},
        {"encoding", 0, .value = &asked.encoding},
        {"skip-lines", 0, .value = &asked.skip_lines},
        {"decimal-comma", 0, .flag = &asked.decimal_comma},
        {0},
    };
    asked.arguments = parse_arguments(&command, options, argc, argv);
    return asked;
}
