/* The nested schema of the tests and benchmarks, as C types and as Arrow. */
#ifndef TESTSUITE_EVENTS_H
#define TESTSUITE_EVENTS_H

#include "schemas.h"

typedef CTDC_MAYBE(int32_t) maybe_int32;
typedef const char *maybe_string CTDC_OPTIONAL;

struct geo {
    double lat;
    double lon;
};

struct address {
    const char *street;
    const char *city;
    maybe_int32 zip;
    struct geo geo;
};

struct event {
    const char *kind;
    int64_t at;
    CTDC_LIST(maybe_string) tags;
    CTDC_MAP(const char *, const char *) attrs;
};

struct user {
    int64_t id;
    const char *email;
    maybe_int32 age;
    struct address address;
    CTDC_LIST(struct event) events;
    CTDC_MAP(const char *, maybe_int32) metrics;
};

CTDC_DESCRIBE(user_shape, struct user);

#define ADDRESS_SCHEMA                                                                             \
    STRUCT("address", LEAF("street", "u"), LEAF("city", "u"), nullable(LEAF("zip", "i")),          \
           STRUCT("geo", LEAF("lat", "g"), LEAF("lon", "g")))
#define EVENTS_SCHEMA                                                                              \
    NEST("events", "+l",                                                                           \
         STRUCT("element", LEAF("kind", "u"), LEAF("at", "l"),                                     \
                NEST("tags", "+l", nullable(LEAF("element", "u"))),                                \
                MAP("attrs", LEAF("key", "u"), LEAF("value", "u"))))
#define USER_SCHEMA                                                                                \
    TABLE(LEAF("id", "l"), LEAF("email", "u"), nullable(LEAF("age", "i")), ADDRESS_SCHEMA,         \
          EVENTS_SCHEMA, MAP("metrics", LEAF("key", "u"), nullable(LEAF("value", "i"))))

#endif
