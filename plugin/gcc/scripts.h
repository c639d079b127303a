/* Builds run the preprocessor, with CFLAGS, on files that are not C: linker scripts, device trees.
 * A lock must not end up in those. */
#ifndef CTDC_SCRIPTS_H
#define CTDC_SCRIPTS_H

/* Whether this is -E -P on a file that is not named like C or C++. A compiler cache may use -E -P
 * on real sources, and must see the lock there. */
bool is_preprocessing_a_script();

/* Makes -DCTDC_REQUIRE_PLUGIN do nothing, since the plugin is there though it defines no macro. */
void waive_required_plugin();

#endif
