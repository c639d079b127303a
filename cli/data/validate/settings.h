/* The options of the command, as the library takes them; and its messages, in the command's terms.
 */
#ifndef CLI_VALIDATE_SETTINGS_H
#define CLI_VALIDATE_SETTINGS_H

#include "cli/base/data_options.h"

#include <ctdc/adbc.h>

/* With no path. Both fail the command on a misuse. */
ctdc_file file_settings(const struct data_options *asked);
uint64_t number_of_option(const char *option, const char *text, uint64_t most);

/* Names options where the library names members of a ctdc_file. */
const char *in_command_terms(const char *message);

#endif
