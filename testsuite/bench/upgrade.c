/* Loads settings of three versions with CTDC_UPGRADE, or with -DBY_HAND as a careful person would:
 * in place, with no copy of the bytes, and with the same tests. -DLAYOUT=N gives only version N. */
#include <ctdc.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum mode {
    MODE_OFF,
    MODE_ANGLE,
    MODE_RATE
};

#define FIELDS_1                                                                                   \
    uint16_t rate;                                                                                 \
    uint8_t p, i;                                                                                  \
    bool beeps;                                                                                    \
    char name[11];                                                                                 \
    int16_t trim[2];

#define FIELDS_2                                                                                   \
    uint32_t rate;                                                                                 \
    uint8_t p, i;                                                                                  \
    bool beeps;                                                                                    \
    uint8_t armed : 1, level : 3;                                                                  \
    enum mode mode;                                                                                \
    char name[12];                                                                                 \
    int16_t trim[4];

#ifdef LAYOUT
struct settings {
    CTDC_JOIN_(FIELDS_, LAYOUT)
};
CTDC_VERSIONED(struct settings, LAYOUT);
#else
struct settings {
    uint32_t hertz CTDC_FORMER_NAME("rate");
    struct {
        uint16_t p, i;
        uint16_t d CTDC_DEFAULT(20);
    } pid;
    bool beeps;
    uint8_t level CTDC_DEFAULT(2);
    enum mode mode CTDC_DEFAULT(MODE_ANGLE);
    char name[16];
    int16_t trim[4] CTDC_DEFAULT(1500);
};
CTDC_VERSIONED(struct settings, 3);

struct v1 {
    FIELDS_1
};
struct v2 {
    FIELDS_2
};

#ifdef BY_HAND
typedef struct v1 __attribute__((aligned(1), may_alias)) stored_v1;
typedef struct v2 __attribute__((aligned(1), may_alias)) stored_v2;

#define IS_BOOL(type) (((const uint8_t *)bytes)[offsetof(type, beeps)] <= 1)
#define COPY_COMMON(to, from)                                                                      \
    (to)->hertz = (from)->rate;                                                                    \
    (to)->pid.p = (from)->p;                                                                       \
    (to)->pid.i = (from)->i;                                                                       \
    (to)->pid.d = 20;                                                                              \
    (to)->beeps = (from)->beeps;                                                                   \
    __builtin_memcpy((to)->name, (from)->name, sizeof(from)->name);                                \
    __builtin_memset((to)->name + sizeof(from)->name, 0, sizeof(to)->name - sizeof(from)->name);   \
    __builtin_memcpy((to)->trim, (from)->trim, sizeof(from)->trim)

__attribute__((noipa)) bool load(struct settings *to, const void *bytes, size_t size, int version)
{
    const stored_v1 *v1 = bytes;
    const stored_v2 *v2 = bytes;
    switch (version) {
    case 1:
        if (size < sizeof *v1 || !IS_BOOL(struct v1))
            return false;
        COPY_COMMON(to, v1);
        to->level = 2;
        to->mode = MODE_ANGLE;
        to->trim[2] = to->trim[3] = 1500;
        return true;
    case 2:
        if (size < sizeof *v2 || !IS_BOOL(struct v2))
            return false;
        COPY_COMMON(to, v2);
        to->level = v2->level;
        to->mode = v2->mode;
        return true;
    case 3:
        if (size < sizeof *to || !IS_BOOL(struct settings))
            return false;
        __builtin_memcpy(to, bytes, sizeof *to);
        return true;
    default:
        return false;
    }
}
#else
__attribute__((noipa)) bool load(struct settings *to, const void *bytes, size_t size, int version)
{
    return CTDC_UPGRADE(to, bytes, size, version, backward, widen, rename(p=pid.p, i=pid.i));
}
#endif

int main(void)
{
    static const struct v1 first = {.rate = 50, .p = 3, .beeps = true};
    static const struct v2 second = {.rate = 60, .level = 5, .mode = MODE_RATE};
    static const struct settings third = {.hertz = 70};
    static struct settings to;
    return !(load(&to, &first, sizeof first, 1) && to.pid.p == 3 && to.trim[3] == 1500 &&
             load(&to, &second, sizeof second, 2) && to.level == 5 && to.mode == MODE_RATE &&
             load(&to, &third, sizeof third, 3) && to.hertz == 70);
}
#endif
