/* Names of data that are no paths, but say how to connect, and so may hold a password. */
#ifndef CTD_URI_H
#define CTD_URI_H

#include "core/base/text.h"

/* Whether it looks like a URI or a connection string, and no file has that name. */
bool ctd_is_uri(const char *name);

/* All of one that a message may show: its scheme, and any #TABLE. */
const char *ctd_uri_label(struct ctd_arena *arena, const char *uri);

/* The # that starts the name of its table, or NULL. */
const char *ctd_uri_table(const char *uri);

/* A `%` that starts no escape stands for itself. */
const char *ctd_percent_decoded(struct ctd_arena *arena, const char *start, size_t length);

/* Start one as `{0}`. */
struct ctd_passwords {
    const char **items;
    uint32_t count;
    uint32_t capacity;
};

/* Adds whatever may be a password, or a part of one, however badly the URI is formed. */
void ctd_find_passwords(struct ctd_arena *arena, const char *uri, struct ctd_passwords *passwords);

const char *ctd_without_passwords(struct ctd_arena *arena, const char *message,
                                  const struct ctd_passwords *passwords);

#endif
