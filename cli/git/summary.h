/* What the summary says of the files of a git revision. */
#ifndef CLI_GIT_SUMMARY_H
#define CLI_GIT_SUMMARY_H

#include "cli/git/past.h"

void tell_of_files(const struct past *past);

#endif
