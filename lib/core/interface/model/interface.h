/* An interface: all that one release of a library declares. One is read from a lock, and another
 * from the compiler, and review.h compares the two. */
#ifndef CTD_INTERFACE_H
#define CTD_INTERFACE_H

#include "core/base/map.h"
#include "core/interface/symbols/exports.h"
#include "core/shape/shape.h"

/* What a change to an interface does to the programs that use it. */
enum ctd_impact {
    CTD_HARMLESS, /* at most worth a warning */
    CTD_SOURCE,   /* a built program still runs, but its source may not compile */
    CTD_BINARY,   /* a built program misbehaves or does not load */
};

/* "none", "source" or "binary". */
const char *ctd_impact_word(enum ctd_impact impact);

/* False unless `word`, which may be NULL, is one of the last two. */
bool ctd_level_parse(const char *word, enum ctd_impact *level);

enum ctd_declaration_kind {
    CTD_DECLARES_TYPE, /* a struct, union or enum; it goes by a typedef if it has no tag */
    CTD_DECLARES_TYPEDEF,
    CTD_DECLARES_FUNCTION,
    CTD_DECLARES_INLINE, /* a function that is compiled into its callers */
    CTD_DECLARES_VARIABLE,
    CTD_DECLARES_ENUMERATOR,
    CTD_DECLARES_CONSTANT, /* a static const variable */
    CTD_DECLARES_MACRO,
    CTD_DECLARES_SYMBOL, /* that the built library exports */
    CTD_DECLARATION_KIND_COUNT
};

/* "type", "function" and so on, in locks and in messages. */
const char *ctd_declaration_word(enum ctd_declaration_kind kind);

/* Any string but the name may be NULL. */
struct ctd_declaration {
    enum ctd_declaration_kind kind;
    const char *name;   /* a tag has its keyword, and a symbol its "@VERSION" or "@@VERSION" */
    const char *header; /* from the folder of the given files */
    uint32_t type;      /* of an enumerator, its enum; or CTD_NONE */
    /* As a lock writes it: a number, or text in single quotes. */
    const char *value;
    const char *parameters;            /* of a macro that takes them: "2", or "2..." */
    const char *symbol;                /* if an asm label makes it differ from the name */
    const char *convention;            /* how it is called or reached: "ms_abi", "thread_local" */
    const struct ctd_symbol *exported; /* all that is known of a symbol */
    bool is_const;
    bool lacks_prototype;
    const char *uses;   /* the typedefs or macros that it is written with, as " a b " */
    const void *origin; /* the maker's own note of where it came from */
    /* In a lock, its statement; of a type, its entry if it has one. */
    const struct ctd_lock_entry *text;
    bool has_policy; /* the entry's rule is not CTD_INTERFACE_RULE */
};

/* Start one with ctd_interface_init. */
struct ctd_interface {
    const struct ctd_table *table;
    struct ctd_declaration **declarations;
    uint32_t count;
    uint32_t capacity;
    struct ctd_map names;
    struct ctd_map macros;
    struct ctd_exports exports; /* the owner of each is its declaration */
    bool is_partial; /* it is what one compile sees, so nothing follows from an absence */
};

void ctd_interface_init(struct ctd_interface *interface, struct ctd_arena *arena,
                        const struct ctd_table *table);

/* Returns the copy that the interface keeps, or NULL if it has that name already. */
struct ctd_declaration *ctd_interface_add(struct ctd_interface *interface,
                                          const struct ctd_declaration *declaration);

/* The same for a symbol, which must outlive the interface. */
struct ctd_declaration *ctd_interface_export(struct ctd_interface *interface,
                                             const struct ctd_symbol *symbol);

/* Each returns NULL if there is none. Any keyword finds a tag, as in a compile. */
const struct ctd_declaration *ctd_find_declaration(const struct ctd_interface *interface,
                                                   const char *name);
const struct ctd_declaration *ctd_find_macro(const struct ctd_interface *interface,
                                             const char *name);

/* What goes by the name of `like`, among macros, symbols or C's own names. */
const struct ctd_declaration *ctd_find_namesake(const struct ctd_interface *interface,
                                                const struct ctd_declaration *like);

/* The struct, union or enum that a tag or typedef names, complete or not; else CTD_NONE. */
uint32_t ctd_find_tagged(const struct ctd_interface *interface, const char *name);

bool ctd_declaration_uses(const struct ctd_declaration *declaration, const char *name);

static inline bool ctd_is_constant(const struct ctd_declaration *declaration)
{
    return declaration->kind >= CTD_DECLARES_ENUMERATOR && declaration->kind <= CTD_DECLARES_MACRO;
}

static inline const char *ctd_symbol_of(const struct ctd_declaration *declaration)
{
    return declaration->symbol ? declaration->symbol : declaration->name;
}

#endif
