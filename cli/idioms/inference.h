/* What the parts of the inference of idioms share. Each guess is made only where its harmful
 * neighbour can be told apart: a missed idiom costs one line, and a wrong one hides a break. */
#ifndef CLI_INFERENCE_H
#define CLI_INFERENCE_H

#include "cli/base/program.h"
#include "cli/sources/unit.h"
#include "core/interface/model/idiom.h"
#include "core/interface/model/vocabulary.h"

/* What the text of the headers says that their types do not. */
struct evidence {
    struct ctd_map accessed;      /* field names that a macro or an inline function reaches */
    struct ctd_map accessed_in;   /* the same, each as "FILE NAME" */
    struct ctd_map bounds;        /* names that give the length of an array parameter */
    struct ctd_map markers;       /* by file */
    struct ctd_map named_in_code; /* since a method reaches a field by its name alone */
};

struct evidence gather_evidence(const struct words *headers, const struct ctd_interface *interface);

/* A name such as `reserved` is in many structs, so only its own header's word counts. */
bool is_accessed_nearby(const struct evidence *evidence, const char *name,
                        struct source_place field);

/* Whether the field follows a comment `< private >` or `private:` within its type, as gtk-doc and
 * kernel-doc write them. */
bool is_marked_private(const struct evidence *evidence, struct source_place type,
                       struct source_place field);

struct inference {
    const struct unit *unit;
    const struct ctd_interface *interface; /* what the lock will hold, in the order of the source */
    struct evidence evidence;
    struct ctd_idioms idioms;
};

static inline void infer(struct inference *inference, enum ctd_idiom_kind kind, const char *name)
{
    ctd_idioms_add(&inference->idioms, (struct ctd_idiom){kind, name, true});
}

/* How far from a constant its siblings are looked for, which keeps the cost linear. */
enum {
    SIBLING_REACH = 256
};

struct neighbours {
    uint32_t first;
    uint32_t end;
};

static inline struct neighbours neighbours_of(uint32_t index, uint32_t count)
{
    return (struct neighbours){index > SIBLING_REACH ? index - SIBLING_REACH : 0,
                               count - index > SIBLING_REACH ? index + SIBLING_REACH : count};
}

/* Those of a name without its scope, and without the k of C++'s kName. */
static inline struct ctd_name_words words_of(const char *name)
{
    name += ctd_scope_length(name);
    return ctd_words_of(program_arena, name + (name[0] == 'k' && ctd_is_upper(name[1])));
}

/* Constants that count others or hold a place for them, and macros that alias those. */
void infer_counts(struct inference *inference);

/* Fields that are reserved or private, and types that grow or are opaque. */
void infer_storage(struct inference *inference);

/* Macros that say which release this is. */
void infer_versions(struct inference *inference);

#endif
