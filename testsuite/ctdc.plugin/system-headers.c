/* Real types from the C library, and a warning that points into one of its headers. */
#define _GNU_SOURCE
#include <ctdc.h>
#include <dirent.h>
#include <elf.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <utmp.h>
#include <utmpx.h>

CTDC_CONFORMS(struct dirent, struct dirent64, exact_ordered);
CTDC_CONFORMS(struct utmpx, struct utmp, exact_ordered);
CTDC_CONFORMS(struct utmpx, struct utmp, layout);
CTDC_CONFORMS(struct sockaddr_in6, struct sockaddr_storage, overlay, rename(sin6_family=ss_family));
CTDC_CONFORMS(Elf64_Sym, Elf32_Sym, exact, ignore(st_value, st_size));

CTDC_CONFORMS(Elf64_Sym, Elf32_Sym, exact);
/* { dg-error {field 'st_value' is uint64, expected uint32} * } */
/* { dg-error {field 'st_size' is uint64, expected uint32} * } */

CTDC_CONFORMS(Elf64_Rel, Elf32_Rel, exact, warn, ignore(r_info));
/* { dg-warning {field 'r_offset' is uint64, expected uint32} * } */
