/* A value rule that does not suit its field, or its default, is an error. */
#include <ctdc.h>

/* clang-format off */
enum colour { RED };
typedef int percent CTDC_RANGE(0, 100); /* { dg-error "CTDC_RANGE must follow the name of a field" } */
extern int variable;

struct sound {
    int a CTDC_RANGE(1, 999) CTDC_DEFAULT(999) CTDC_UNIQUE;
    float b CTDC_RANGE(-__builtin_inf(), 0.1) CTDC_DEFAULT(0.1);
    CTDC_DECIMAL(5, 2) c CTDC_RANGE(0.01, 1.5) CTDC_DEFAULT(150);
    const char *d CTDC_LENGTH(2, 2) CTDC_PATTERN("[\xd0\xb0-\xd1\x8f].") CTDC_DEFAULT("\xd0\xb6\xc3\xa9");
    const char *e CTDC_OPTIONAL CTDC_LENGTH(2, 2) CTDC_PATTERN("a") CTDC_DEFAULT(0);
    CTDC_LIST(const char *) f CTDC_LENGTH(0, (unsigned long)-1) CTDC_PATTERN("[]a\\-]{2,}|(\\.|)");
    unsigned char g[16] CTDC_UNIQUE;
    ctdc_date h CTDC_RANGE(0, 20000) CTDC_RANGE(0, 20000);
    enum colour i CTDC_UNIQUE;
    int *j CTDC_OPTIONAL CTDC_RANGE(1, 2) CTDC_DEFAULT(0);
};

struct arguments {
    int a CTDC_RANGE(1, variable); /* { dg-error "CTDC_RANGE takes only constant numbers" } */
    double b CTDC_RANGE(0, __builtin_nan("")); /* { dg-error "takes only constant numbers" } */
    const char *c CTDC_PATTERN(""); /* { dg-error "CTDC_PATTERN needs a string that is not empty" } */
    int d CTDC_RANGE(1, 2) CTDC_RANGE(1, 3); /* { dg-error "CTDC_RANGE is given twice" } */
};

struct unsuited {
    const char *a CTDC_RANGE(1, 2); /* { dg-error "field 'a' is string, so it cannot have a range" } */
    enum colour b CTDC_RANGE(1, 2); /* { dg-error "field 'b' is enum colour, so it cannot have a range" } */
    int c CTDC_LENGTH(1, 2); /* { dg-error "field 'c' is int32, so it cannot have a length" } */
    int d CTDC_PATTERN("1"); /* { dg-error "field 'd' is int32, so it cannot have a pattern" } */
    int e[2] CTDC_UNIQUE; /* { dg-error "field 'e' is list of int32, so it cannot be unique" } */
    int f CTDC_RANGE(2, 1); /* { dg-error "field 'f' has the range 2 to 1, which leaves it no value" } */
    unsigned g : 3 CTDC_RANGE(8, 9); /* { dg-error "field 'g' has the range 8 to 9, which leaves it no value" } */
    char h[2] CTDC_LENGTH(2, 2); /* { dg-error "field 'h' has the length 2, which leaves it no value" } */
    const char *i CTDC_LENGTH(-1, 2); /* { dg-error "field 'i' has a length that is negative" } */
    CTDC_MAYBE(int CTDC_RANGE(1, 2)) j; /* { dg-error "this container has a mark inside it; put that after" } */
};

struct defaults {
    int a CTDC_RANGE(1, 999) CTDC_DEFAULT(0); /* { dg-error "field 'a' has the default 0, which is outside its range of 1 to 999" } */
    double b CTDC_RANGE(0, 1) CTDC_DEFAULT(1.5); /* { dg-error "field 'b' has the default 1.5, which is outside" } */
    CTDC_DECIMAL(5, 2) c CTDC_RANGE(0, 1.5) CTDC_DEFAULT(151); /* { dg-error "field 'c' has the default 1.51, which is outside" } */
    const char *d CTDC_LENGTH(2, 2) CTDC_DEFAULT("\xc3\xa9"); /* { dg-error "field 'd' has a default of length 1, but its length must be 2" } */
    CTDC_LIST(int) e CTDC_LENGTH(1, 9) CTDC_DEFAULT(0); /* { dg-error "field 'e' has a default of length 0" } */
    const char *f CTDC_PATTERN("a|b") CTDC_DEFAULT("ab"); /* { dg-error "field 'f' has the default .ab., which does not match its pattern 'a.b'" } */
    const char *g CTDC_PATTERN("[\xd0\xb0-\xd1\x8f]") CTDC_DEFAULT("\xc3\xa9"); /* { dg-error "field 'g' has the default .*, which does not match" } */
};

struct patterns {
    const char *a CTDC_PATTERN("a(b"); /* { dg-error "field 'a' has a pattern that does not parse at character 2: this '.' is not closed" } */
    const char *b CTDC_PATTERN("[a"); /* { dg-error "field 'b' .* at character 1: this '.' is not closed" } */
    const char *c CTDC_PATTERN("a)"); /* { dg-error "field 'c' .* closes nothing" } */
    const char *d CTDC_PATTERN("\\d+"); /* { dg-error "field 'd' .* POSIX has no such escape" } */
    const char *e CTDC_PATTERN("(a)\\1"); /* { dg-error "field 'e' .* POSIX has no such escape" } */
    const char *f CTDC_PATTERN("a*?"); /* { dg-error "field 'f' .* at character 3: there is nothing to repeat" } */
    const char *g CTDC_PATTERN("a{2,1}"); /* { dg-error "field 'g' .* a count is" } */
    const char *h CTDC_PATTERN("[z-a]"); /* { dg-error "field 'h' .* this range does not go" } */
    const char *i CTDC_PATTERN("[[:word:]]"); /* { dg-error "field 'i' .* no such class" } */
    const char *j CTDC_PATTERN("(a{1000}){1000}"); /* { dg-error "field 'j' has a pattern that is too large" } */
    const char *k CTDC_PATTERN("a\\"); /* { dg-error "field 'k' .* POSIX has no such escape" } */
    const char *l CTDC_PATTERN("\xff"); /* { dg-error "field 'l' has a pattern that is not UTF-8" } */
};
