/* Finds ctdc-data, which is built and installed beside ctdc. */
#include "cli/base/data_program.h"

#include "cli/base/program.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

const char *find_data_program(void)
{
    char self[PATH_MAX];
    const char *path = ctd_format(program_arena, "%s/ctdc-data",
                                  realpath("/proc/self/exe", self) ? dirname(self) : BINDIR);
    if (access(path, X_OK))
        fail("reading data needs engines that this ctdc was built without. Install the package "
             "ctdc-data, or in ctdc's source folder run\n  ./quickstart pipeline");
    return path;
}
