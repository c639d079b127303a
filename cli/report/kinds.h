/* Each kind of finding, in words and by example. The manual's list and the tests are checked
 * against this. */
#ifndef CLI_KINDS_H
#define CLI_KINDS_H

struct kind_guide {
    const char *tag;
    const char *meaning;
    const char *harm;
    const char *options; /* of the `ctdc lock` that sees `before` turn into `after` */
    const char *before;
    const char *after;
    const char *remedy;
};

/* A NULL tag ends it. */
extern const struct kind_guide kind_guides[];

#endif
