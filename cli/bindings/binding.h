/* A binding: what another language, or an eBPF program, declares of a C interface. */
#ifndef CLI_BINDINGS_BINDING_H
#define CLI_BINDINGS_BINDING_H

#include "cli/sources/unit.h"

struct binding {
    const struct unit *unit;
    /* Types, functions and integer constants. A name may occur twice. Each origin is a place. */
    struct ctd_declaration *items;
    uint32_t count;
    uint32_t capacity;
    const char *gap;    /* what its language does not record, to follow "Not checked: "; or NULL */
    const char *advice; /* to follow a sentence that says that nothing paired */
    bool is_compiled;
    bool is_ctypes;   /* so a call may drop its result, and cannot say that it is variadic */
    bool is_fortran;  /* so integers have no sign, and a pointer to a function has no prototype */
    bool keeps_names; /* it is C itself */
};

/* From whatever kind of file holds it. The flags are for a binding that is itself a header. */
struct binding load_binding(const char *path, const struct words *flags);

/* Whether its names are never C's as they are written: it is Python, Go or Fortran source. */
bool needs_translation(const char *path);

bool is_bpf(const char *path);

/* Runs $PYTHON, or else python3, to import the module. Fails the command if that fails. */
struct binding load_ctypes(const char *path);

/* Runs $FC, or else gfortran. Returns the path of a temporary header with all that has bind(c). */
const char *header_of_fortran(const char *path);

#endif
