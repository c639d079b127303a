/* The rows of a file of any format. */
#ifndef CTD_ADBC_FILE_SOURCE_H
#define CTD_ADBC_FILE_SOURCE_H

#include "adbc/file/file.h"

/* Of an open file. The stream takes over the file's scope. */
void ctd_file_export(const struct ctd_file *file, const ctdc_request *request,
                     struct ArrowArrayStream *output);

#endif
