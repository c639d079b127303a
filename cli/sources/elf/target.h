/* The target that an ELF file was built for. */
#ifndef CLI_ELF_TARGET_H
#define CLI_ELF_TARGET_H

#include "core/shape/shape.h"

#include <gelf.h>

struct target {
    const char *name; /* as the plugin names it */
    bool is_big_endian;
    enum ctd_float_format long_double; /* where it is wider than a double */
};

struct target target_of(Elf *elf);

#endif
