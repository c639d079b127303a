/* The exports of a layout: code in which another compiler or language sees the same bytes. */
#ifndef CLI_EXPORTS_LAYOUT_H
#define CLI_EXPORTS_LAYOUT_H

#include "cli/base/program.h"
#include "cli/inputs/named_type.h"

/* A struct, union or enum that the exported type is or embeds. */
struct part {
    uint32_t type;
    const char *name;
};

struct layout {
    const struct named_type *subject;
    const struct ctd_table *table;
    const char *name;   /* "settings", or "settings_v1" for a version */
    bool is_portable;   /* so its own byte order is that of whoever reads it */
    struct part *parts; /* each before those that embed it */
    uint32_t count;
    uint32_t capacity;
    const char **names; /* of the parts, for each type */
    struct ctd_map taken;
};

/* Fails the command if the type has a part that ctdc cannot lay out. */
struct layout layout_of(const struct named_type *subject);

/* "struct settings, version 1, for x86_64-linux-64-little". */
const char *layout_title(const struct layout *layout);

/* Each returns the whole file. */
const char *write_c_source(const struct layout *layout);
const char *write_asserts(const struct layout *layout);
const char *write_ctypes(const struct layout *layout);

#endif
