/* Whether one name looks like a new spelling of another. */
#ifndef CTD_NEAR_NAME_H
#define CTD_NEAR_NAME_H

#include <stdbool.h>
#include <stdint.h>

enum ctd_nearness {
    CTD_FAR,
    CTD_RELATED, /* one has more words: `email`, `email_address`. Worth a hint, not a warning */
    CTD_NEAR,    /* a typo or an abbreviation: `adress`, `addr`, `amt` */
    CTD_RESPELT, /* only case and underscores differ: `userId`, `user_id` */
};

enum ctd_nearness ctd_name_nearness(const char *left, const char *right);

/* The letters that a name has, as a set of bits. */
uint64_t ctd_name_letters(const char *name);

/* A quick test on two such sets, which all names pass that are CTD_NEAR or nearer. A typo changes
 * one letter at most, and an abbreviation adds none. */
static inline bool ctd_may_be_near(uint64_t left, uint64_t right)
{
    const uint64_t lost = left & ~right;
    const uint64_t gained = right & ~left;
    return !lost || !gained || !((lost & (lost - 1)) | (gained & (gained - 1)));
}

/* Equal once case and underscores are set aside. */
bool ctd_same_letters(const char *left, const char *right);

/* Whether one of the name's words says that a field is not in use: `__pad1`, `ic_reserved`. */
bool ctd_is_spare_name(const char *name);

#endif
