/* One verdict on a release, from any number of comparisons. */
#ifndef CLI_VERDICT_H
#define CLI_VERDICT_H

#include "cli/interface/choice.h"
#include "cli/interface/comparison.h"
#include "cli/verdict/users.h"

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
