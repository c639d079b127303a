/* What the parts of the inference of idioms share. Each guess is made only where its harmful
 * neighbour can be told apart: a missed idiom costs one line, and a wrong one hides a break. */
#ifndef CLI_INFERENCE_H
#define CLI_INFERENCE_H

#include "cli/base/program.h"
#include "cli/idioms/evidence.h"
#include "cli/sources/unit.h"
#include "core/interface/model/idiom.h"
#include "core/interface/model/name_words.h"

struct inference {
    const struct unit *unit;
    const struct ctd_interface *interface; /* what the lock will hold, in the order of the source */
    struct evidence evidence;
    struct ctd_idioms idioms;
};

static inline void infer(struct inference *inference, enum ctd_idiom_kind kind, const char *name)
{
    ctd_idioms_add(&inference->idioms, (struct ctd_idiom){kind, name});
}

static inline const char *last_word(const struct ctd_name_words *words)
{
    return words->count ? words->items[words->count - 1] : "";
}

#endif
