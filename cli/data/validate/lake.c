/* Runs $PYTHON on the module that was built or installed with this program. */
#include "cli/data/validate/inputs.h"

#include "adbc/base/arrays.h"
#include "cli/base/paths.h"
#include "cli/base/process.h"
#include "cli/base/program.h"

#include <limits.h>
#include <stdlib.h>

/* The module's folder takes the place of the current one, which is the user's data. */
static const char script[] =
    "import sys\n"
    "sys.path[:] = [sys.argv[1], *filter(None, sys.path)]\n"
    "try:\n"
    "    from ctdc.lakes import save_for_command\n"
    "except ImportError as error:\n"
    "    sys.exit(f'reading it needs the Python packages pyarrow and {sys.argv[3]}. Run: '\n"
    "             f'{sys.executable} -m pip install pyarrow {sys.argv[3]} ({error})')\n"
    "save_for_command(sys.argv[2])\n";

static const char *module_folder(void)
{
    char self[PATH_MAX];
    const char *beside =
        realpath("/proc/self/exe", self) ? join_path(folder_of(self), "python") : "";
    return is_folder(join_path(beside, "ctdc")) ? beside : PKGDATADIR "/python";
}

static const char *last_line(struct contents text)
{
    const struct ctd_chars all = ctd_chars_trim_end(ctd_chars_of(text.bytes));
    const char *start = all.end;
    while (start > all.start && start[-1] != '\n')
        start--;
    return ctd_copy_text(program_arena, start, (size_t)(all.end - start));
}

const char *save_live_rows(const struct ctd_listed_file *table, FILE *rows)
{
    const char *python = getenv("PYTHON");
    const char *package = !strcmp(table->lake, "Delta") ? "deltalake" : "pyiceberg";
    const struct streams streams = {.output = rows, .errors = temporary_file("")};
    const struct words command = WORDS(python && *python ? python : "python3", "-B", "-c", script,
                                       module_folder(), table->path, package);
    const bool succeeded = run_program(
        formatted("$PYTHON, which must have pyarrow and %s,", package), &command, streams);
    const char *cause = last_line(take_contents(streams.errors));
    return succeeded ? NULL
                     : formatted("is a table of %s, and %s", table->lake,
                                 *cause ? cause : "Python stopped without saying why");
}
