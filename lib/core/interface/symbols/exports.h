/* What the shared libraries of one release export. */
#ifndef CTD_EXPORTS_H
#define CTD_EXPORTS_H

#include "core/base/map.h"
#include "core/base/names.h"

struct ctd_library {
    const char *name;   /* "libacme", which outlasts a new SONAME; empty in a lock of version 2 */
    const char *soname; /* or NULL */
    struct ctd_names versions; /* that it defines, the oldest first */
    struct ctd_names needs;    /* the names of the release's other libraries that it loads */
};

/* The first of each of these two enums is not compared. */
enum ctd_symbol_kind {
    CTD_SYMBOL_UNKNOWN,
    CTD_SYMBOL_FUNCTION,
    CTD_SYMBOL_DATA,
    CTD_SYMBOL_THREAD_LOCAL,
};

enum ctd_symbol_storage {
    CTD_STORAGE_UNKNOWN,
    CTD_STORAGE_WRITABLE,
    CTD_STORAGE_CONSTANT,
};

struct ctd_symbol {
    const char *name;
    const char *version; /* or NULL */
    bool is_hidden;      /* only programs that were linked to this version get it */
    const struct ctd_library *library;
    enum ctd_symbol_kind kind;
    uint64_t size;                   /* of data or a thread-local variable */
    enum ctd_symbol_storage storage; /* of data */
    bool is_protected;               /* of data; known only where its storage is */
    bool is_instance; /* of an inline function or a template, of which any user may have a copy */
    bool is_explicit; /* an instance that the library never uses, and so made for its users */
    uint32_t pure_slots; /* of a virtual table */
};

/* One symbol among the exports, and what stands for it there. */
struct ctd_export {
    const struct ctd_symbol *symbol;
    const void *owner;
    struct ctd_export *namesake; /* in another version or library */
};

/* Start one as `{.by_name.arena = arena}`. It copies no library or symbol. */
struct ctd_exports {
    const struct ctd_library **libraries;
    uint32_t library_count;
    uint32_t library_capacity;
    struct ctd_map by_name; /* of struct ctd_export */
};

static inline bool ctd_exports_are_known(const struct ctd_exports *exports)
{
    return exports->library_count;
}

/* Does nothing if it has that library already. */
void ctd_exports_add_library(struct ctd_exports *exports, const struct ctd_library *library);

/* Adds its library too. False if that has the symbol in this version already. */
bool ctd_exports_add(struct ctd_exports *exports, const struct ctd_symbol *symbol,
                     const void *owner);

/* The one that a new program would be linked to, or else any version; or NULL. */
const struct ctd_export *ctd_export_named(const struct ctd_exports *exports, const char *name);

/* The one with the name and version of `like`, in its library if there are several; or NULL. */
const struct ctd_export *ctd_export_like(const struct ctd_exports *exports,
                                         const struct ctd_symbol *like);

bool ctd_same_version(const struct ctd_symbol *left, const struct ctd_symbol *right);

/* "acme_open@@ACME_1", as nm writes it; and back. */
const char *ctd_symbol_spelling(struct ctd_arena *arena, const struct ctd_symbol *symbol);
struct ctd_symbol ctd_symbol_spelled(struct ctd_arena *arena, const char *spelling);

/* "libacme", for "libacme.so.1" or "libacme-1.2.so". */
const char *ctd_library_name(struct ctd_arena *arena, const char *file);

#endif
