/* Fortran source. Its debug information lacks the interfaces, but gfortran can write them as C. */
#ifndef CLI_BINDINGS_FORTRAN_H
#define CLI_BINDINGS_FORTRAN_H

#include <stdbool.h>

bool is_fortran_source(const char *path);

/* Runs $FC, or else gfortran. Returns the path of a temporary header with all that has bind(c). */
const char *header_of_fortran(const char *path);

#endif
