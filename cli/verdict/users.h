/* The programs of --used-by, and which of them a break can hurt. */
#ifndef CLI_USERS_H
#define CLI_USERS_H

#include "cli/base/words.h"
#include "core/interface/review/breaks.h"

struct users {
    struct user *items;
    uint32_t count;
    uint32_t capacity;
    const struct ctd_interface *release; /* that they were last linked to */
};

/* Each path is a program, a library or a folder of them. Fails the command if one has none. */
struct users read_users(const struct words *paths);

/* Works out what each takes from an old release. `declared` has its types and `exports` its
 * symbols, which may be unknown. */
void link_users(struct users *users, const struct ctd_interface *declared,
                const struct ctd_exports *exports);

/* The names of those that use any release that they were linked to. */
struct words linked_users(const struct users *users);

struct victims {
    struct words names;
    bool is_certain; /* they link to what broke; else symbols only cannot rule it out */
};

struct victims victims_of(const struct users *users, const struct ctd_break *found);

#endif
