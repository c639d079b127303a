/* The values of macros. */
#ifndef CTDC_MACROS_H
#define CTDC_MACROS_H

#include "plugin/gcc/gcc-compat.h"

extern "C" {
#include "core/interface/model/interface.h"
}

/* In a compile: adds each macro that stands for a constant of `locked`, if its value is plain. Its
 * origin is a tree that only has its location. */
void read_plain_macros(const ctd_interface *locked, ctd_interface *interface);

/* For the command, which follows the headers with `ctdc_probe_macro()`, and then with
 * `ctdc_probe_macro("A", A)` for each macro. Those that are no constants give errors, which say
 * nothing about the headers. */
void register_macro_probe();
bool macros_were_probed(); /* after headers that had no errors */
void write_probed_macros(ctd_text *records);

#endif
