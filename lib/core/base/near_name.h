/* Whether one name looks like a new spelling of another. */
#ifndef CTD_NEAR_NAME_H
#define CTD_NEAR_NAME_H

#include <stdbool.h>

enum ctd_nearness {
    CTD_FAR,
    CTD_RELATED,    /* one has more words in front: `id`, `user_id`. Worth a hint, not a warning */
    CTD_LENGTHENED, /* one has more at its end, such as a unit: `timeout`, `timeout_ms` */
    CTD_NEAR,       /* a typo or an abbreviation: `adress`, `addr`, `amt` */
    CTD_RESPELT,    /* only case and underscores differ: `userId`, `user_id` */
};

enum ctd_nearness ctd_name_nearness(const char *left, const char *right);

/* Equal once case and underscores are set aside. */
bool ctd_same_letters(const char *left, const char *right);

/* Whether one of the name's words says that a field is not in use: `__pad1`, `ic_reserved`. */
bool ctd_is_spare_name(const char *name);

#endif
