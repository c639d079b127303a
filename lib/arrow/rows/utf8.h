/* Arrow's strings must be UTF-8, and C's need not be. */
#ifndef CTD_UTF8_H
#define CTD_UTF8_H

#include <stdbool.h>
#include <stddef.h>

bool ctd_is_ascii(const char *bytes, size_t length);
bool ctd_is_utf8(const char *bytes, size_t length);

#endif
