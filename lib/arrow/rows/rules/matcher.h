/* Matches patterns with PCRE2, which is loaded only when a shape has one. So a program that was
 * linked with libctdc alone needs nothing more. */
#ifndef CTD_MATCHER_H
#define CTD_MATCHER_H

#include <ctdc/runtime.h>

/* For one thread at a time. */
struct ctd_matcher;

/* `pattern` is sound, and is that of the field at `path`. Free the matcher even if this fails. */
ctdc_status ctd_matcher_new(const char *pattern, const char *path, struct ctd_matcher **matcher,
                            ctdc_report **report);
void ctd_matcher_free(struct ctd_matcher *matcher);

/* Of the whole text, which must be UTF-8. CTDC_OK, CTDC_BAD_VALUE, or CTDC_NO_MEMORY. */
ctdc_status ctd_match(struct ctd_matcher *matcher, const char *text, size_t length);

#endif
