/* Finds ctdc-data, which is built and installed beside ctdc. */
#include "cli/base/data_options.h"

#include <fnmatch.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FETCHED "/engines/lib"

/* A package of ctdc-data does not hold the engines, and the loader would only name one library. */
static void require_engines(void)
{
    const char *folder = ENGINES_LIBDIR;
    if (!fnmatch("?*" FETCHED, folder, 0) && access(folder, F_OK))
        fail("reading data needs engines that are not in %s. To fetch them, run: "
             "sudo " PKGDATADIR "/fetch-tools '%.*s' engines",
             folder, (int)(strlen(folder) - strlen(FETCHED)), folder);
}

const char *find_data_program(void)
{
    char self[PATH_MAX];
    const char *path =
        formatted("%s/ctdc-data", realpath("/proc/self/exe", self) ? dirname(self) : BINDIR);
    if (access(path, X_OK))
        fail(
            "reading data needs ctdc-data and its engines. Install the package ctdc-data, or where "
            "you built ctdc, run: sudo make install-engines");
    require_engines();
    return path;
}
