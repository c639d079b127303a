/* Keeps a header that was precompiled without the plugin from losing its checks in silence. */
#ifndef CTDC_PRECOMPILED_H
#define CTDC_PRECOMPILED_H

/* Call once, before parsing. */
void guard_precompiled_headers();

#endif
