/* Python modules that use ctypes. Python itself describes one, so the module is imported. */
#ifndef CLI_BINDINGS_CTYPES_H
#define CLI_BINDINGS_CTYPES_H

#include "cli/bindings/binding.h"

/* A file that ends in .py, or the folder of a package. */
bool is_python(const char *path);

/* Runs $PYTHON, or else python3. Fails the command if the module does not import. */
struct binding load_ctypes(const char *path);

#endif
