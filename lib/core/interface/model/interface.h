/* An interface: all that one release of a library declares. One is read from a lock, and another
 * from the compiler, and review.h compares the two. */
#ifndef CTD_INTERFACE_H
#define CTD_INTERFACE_H

#include "core/base/map.h"
#include "core/finding/finding.h"
#include "core/interface/symbols/exports.h"
#include "core/shape/shape.h"

/* "none", "source" or "binary". */
const char *ctd_impact_word(enum ctd_impact impact);

/* A level is "binary", "source", "open" or "source,open". This gives the least impact that fails,
 * and is false for any other word, which may be NULL. */
bool ctd_level_parse(const char *word, enum ctd_impact *level);

/* Whether open findings fail too. */
bool ctd_level_takes_open(const char *word);

enum ctd_declaration_kind {
    CTD_DECLARES_TYPE, /* a struct, union or enum; it goes by a typedef if it has no tag */
    CTD_DECLARES_TYPEDEF,
    CTD_DECLARES_FUNCTION,
    CTD_DECLARES_INLINE, /* a function that is compiled into its callers */
    CTD_DECLARES_VARIABLE,
    CTD_DECLARES_ENUMERATOR,
    CTD_DECLARES_CONSTANT, /* a static const variable */
    CTD_DECLARES_MACRO,
    CTD_DECLARES_SYMBOL,   /* that the built library exports */
    CTD_DECLARES_TEMPLATE, /* or a member of one, of which only the body is known */
    CTD_DECLARES_USING,    /* a using-declaration or namespace alias; its value is what it names */
    CTD_DECLARATION_KIND_COUNT
};

/* "type", "function" and so on, in locks and in messages. */
const char *ctd_declaration_word(enum ctd_declaration_kind kind);

/* Not every kind of declaration can have each. */
enum ctd_trait {
    CTD_IS_PRIVATE = 1 << 0,
    CTD_IS_PROTECTED = 1 << 1,
    CTD_IS_DETAIL = 1 << 2, /* it lies in a namespace that users are to stay out of */
    CTD_IS_EXPLICIT = 1 << 3,
    CTD_IS_VIRTUAL = 1 << 4,
    CTD_IS_PURE = 1 << 5,
    CTD_IS_DEPRECATED = 1 << 6,
    /* Promises, on which the compiler of a program may have counted. */
    CTD_NEVER_THROWS = 1 << 7,
    CTD_IS_FINAL = 1 << 8,

    /* The rest are not stored. */
    CTD_IS_USED = 1 << 9,       /* by the headers' own code */
    CTD_IS_IN_HEADER = 1 << 10, /* only a compile under a lock says so */
};

/* The words of those that are stored, by the number of their bit. A NULL ends the list. */
extern const char *const ctd_trait_words[];

/* It starts the digest of a template that is only declared. */
#define CTD_UNDEFINED_BODY "-"

/* Any string but the name may be NULL. */
struct ctd_declaration {
    enum ctd_declaration_kind kind;
    /* A tag has its keyword, and a symbol its "@VERSION" or "@@VERSION". A function of C++ is named
     * as the demangler has it: "acme::Pump::rate() const". */
    const char *name;
    const char *alias;  /* in C++, the name without parameters or outer classes that source uses */
    const char *header; /* from the folder of the given files */
    uint32_t type;      /* of an enumerator, its enum; or CTD_NONE */
    uint32_t spelling; /* a link to the typedef by which that is written; of a typedef, to itself */
    /* As a lock writes it: a number; or text in single quotes, which follows `bytes`, `wide` or
     * `list` unless it is a plain string. */
    const char *value;
    const char *body;       /* a digest of the code that programs compile into themselves */
    const char *parameters; /* of a macro that takes them: "2", or "2..." */
    const char *symbol;     /* if mangling or an asm label makes it differ from the name */
    const char *convention; /* of a variable: "thread_local" */
    /* These two, like a body, are lists of words that only the command has. */
    const char *attributes; /* "malloc nonnull(1)" */
    const char *written;    /* what only the tokens say of parameters: "on_size(width,height)" */
    const struct ctd_symbol *exported; /* all that is known of a symbol */
    uint32_t traits;
    bool is_const;
    const char *uses;   /* the names in its body, as " a b " */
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
    struct ctd_map names; /* and mangled symbols */
    struct ctd_map aliases;
    struct ctd_map *fields; /* a cache for idiom.c */
    struct ctd_map macros;
    struct ctd_map usings;
    struct ctd_exports exports; /* the owner of each is its declaration */
    bool is_cxx;                /* it has a mangled symbol or a template */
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

/* Each returns NULL if there is none. Any keyword finds a tag, as in a compile. A mangled symbol
 * finds its declaration, and so does the name that C would give to a type or an enumerator. */
const struct ctd_declaration *ctd_find_declaration(const struct ctd_interface *interface,
                                                   const char *name);
const struct ctd_declaration *ctd_find_macro(const struct ctd_interface *interface,
                                             const char *name);

/* A macro hides whatever else has its name. */
const struct ctd_declaration *ctd_find_constant(const struct ctd_interface *interface,
                                                const char *name);

/* What goes by the name of `like`, among macros, symbols, usings or C's own names. */
const struct ctd_declaration *ctd_find_namesake(const struct ctd_interface *interface,
                                                const struct ctd_declaration *like);

/* The struct, union or enum that a tag or typedef names, complete or not; else CTD_NONE. */
uint32_t ctd_find_tagged(const struct ctd_interface *interface, const char *name);

/* The name of an enumerator, with the scope that C++ gives it. */
const char *ctd_enumerator_name(struct ctd_arena *arena, const struct ctd_table *table,
                                uint32_t enumeration, const char *bare);

/* The length of the scope that a name starts with, up to and with its last "::". */
size_t ctd_scope_length(const char *name);

/* Whether a function's name is that of a constructor; or of that, a destructor or an assignment. */
bool ctd_is_constructor(const char *name);
bool ctd_is_special_member(const char *name);

static inline bool ctd_is_mangled(const char *symbol)
{
    return symbol && symbol[0] == '_' && symbol[1] == 'Z';
}

/* False unless the value, which may be NULL, is an integer with which sums cannot overflow. */
bool ctd_read_integer(const char *text, int64_t *value);

static inline bool ctd_is_constant(const struct ctd_declaration *declaration)
{
    return declaration->kind >= CTD_DECLARES_ENUMERATOR && declaration->kind <= CTD_DECLARES_MACRO;
}

static inline const char *ctd_symbol_of(const struct ctd_declaration *declaration)
{
    return declaration->symbol ? declaration->symbol : declaration->name;
}

/* The replacement text of an object-like macro, or the value of an enumerator; else NULL. */
typedef const char *ctd_definition_fn(void *context, const char *name);

/* The value of a macro that is simple enough to need no compiler, as a lock writes it. NULL unless
 * C gives this value whatever the types of the operands. */
const char *ctd_plain_value(struct ctd_arena *arena, const char *replacement,
                            ctd_definition_fn *definition, void *context);

#endif
