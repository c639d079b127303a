/* Packages and tarballs. Unpacking runs nothing, and writes nothing outside its folder. */
#ifndef CLI_UNPACK_H
#define CLI_UNPACK_H

#include "cli/base/words.h"

/* By its name, or else by its first bytes. A static library is none. */
bool is_package(const char *path);

/* Unpacks them all into one new folder, which is gone at exit, and returns it. Fails the command if
 * one is damaged or too large. */
const char *unpack(const struct words *packages);

#endif
