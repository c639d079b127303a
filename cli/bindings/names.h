/* Pairs the names of a binding with those of a header. */
#ifndef CLI_BINDINGS_NAMES_H
#define CLI_BINDINGS_NAMES_H

#include <stdbool.h>
#include <stdint.h>

/* How far two names may differ. Each allows what the one before does. */
enum likeness {
    SAME_NAME,
    SAME_LETTERS,  /* case and underscores do not count */
    FIELD_LIKE,    /* nor does a prefix that all the names of a side have */
    CONSTANT_LIKE, /* nor a first word that is common in the header */
    TYPE_LIKE,     /* nor a longer prefix, "struct_" or "_t" */
};

struct namesake {
    const char *name;
    unsigned sort;     /* only names of one sort pair */
    uint32_t identity; /* the same for all the names of one thing, and less than `identities` */
    enum likeness likeness; /* of the binding's */
    bool shares;            /* of the binding's: it leaves its partner free for a looser name too */
    const struct namesake *partner; /* of the binding's; NULL if it has none */
    const void *item;
};

struct namesakes {
    struct namesake *items;
    uint32_t count;
    uint32_t capacity;
    uint32_t identities;
};

void add_namesake(struct namesakes *list, struct namesake item);

/* The closest matches come first, and what they take no looser one can. */
void pair_names(struct namesakes *binding, const struct namesakes *header);

/* Without its keyword and its namespaces. */
const char *unscoped_name(const char *name);

#endif
