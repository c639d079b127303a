/* One verdict on a release, from any number of comparisons. */
#ifndef CLI_VERDICT_H
#define CLI_VERDICT_H

#include "cli/interface/choice.h"
#include "cli/interface/comparison.h"

/* The programs of --used-by. */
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

/* A function or a variable. */
bool is_linked_kind(const struct ctd_declaration *declaration);

struct victims {
    struct words names;
    bool is_certain; /* they link to what broke; else symbols only cannot rule it out */
};

struct victims victims_of(const struct users *users, const struct ctd_break *found);

struct verdict {
    struct gate gate;
    struct users users;
    const char *target; /* of the first comparison */
    /* Any of these may be NULL. */
    const char *variant; /* the further flags of the comparison in hand */
    struct screening (*screen)(void *context, const struct ctd_break *found);
    void *context;
    const char *versions[2]; /* the project's own, by CTD_CONTRACT and CTD_PRODUCER */

    uint32_t round;
    struct ctd_map reported; /* by name, so that a later comparison does not repeat it */
    struct words deprecated;
    struct words hurt;
    uint32_t spared;
    struct words idioms;
};

void start_verdict(struct verdict *verdict, const struct words *used_by);

/* With `lists`, what was added or changed is printed too. */
void add_comparison(struct verdict *verdict, struct comparison *comparison, bool lists);

/* Only the breaks, of declarations that an earlier comparison has counted. */
void add_review(struct verdict *verdict, const struct comparison *comparison);

/* A break of a whole header or library, which follows the comparisons. */
void add_file_break(struct verdict *verdict, const char *name, enum ctd_impact impact,
                    struct source_place place, const char *message);

/* Adds all but the advice on the release to the summary. */
void finish_verdict(struct verdict *verdict);

/* Adds the advice too, and returns the summary's first line. */
const char *sum_up_verdict(struct verdict *verdict, const char *baseline);

/* The rest is what a maintainer should hear before a release, although it breaks nothing. */

/* Adds the names of the functions and variables that only `now` deprecates. */
void find_deprecated(const struct ctd_interface *was, const struct ctd_interface *now,
                     struct words *names);

/* Warns of each symbol of the chooser's that is new in a version node which `was` has released. */
void warn_of_released_nodes(const struct ctd_interface *was, const struct chooser *chooser);

/* Whether the break is only a constant that follows the project's version. Either may be NULL. */
bool is_own_version(const struct ctd_break *found, const char *was, const char *now);

/* Says so if the version rose less than `bump`. Either version may be NULL. */
void tell_of_version(const char *was, const char *now, const char *bump);

#endif
