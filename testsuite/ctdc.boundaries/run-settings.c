/* What settings need: arrays that grow, `keep`, `narrow`, and fields that change their struct. */
/* { dg-do run } */
#include <assert.h>
#include <ctdc.h>
#include <stdint.h>
#include <string.h>

struct motor {
    int16_t trim;
    uint8_t poles CTDC_DEFAULT(14);
};
struct small {
    uint8_t weights[2];
    int16_t grid[1][2];
    struct motor motors[1];
    float gains[1];
    char name[4];
};
struct large {
    uint16_t weights[4] CTDC_DEFAULT(100);
    int16_t grid[2][3] CTDC_DEFAULT(-1);
    struct motor motors[3];
    float gains[2];
    char name[8];
    char labels[2][4] CTDC_DEFAULT("no");
    struct motor spares[2] CTDC_DEFAULT(0);
    struct {
        uint8_t volume CTDC_DEFAULT(3);
    } buzzer;
};

static void growth(void)
{
    const struct small small = {{1, 2}, {{3, 4}}, {{5, 6}}, {0.5F}, "abc"};
    const int16_t grid[2][3] = {{3, 4, -1}, {-1, -1, -1}};
    struct large large;
    memset(&large, 0x55, sizeof large);
    assert(CTDC_CONVERT(&large, &small, backward, widen));
    assert(large.weights[1] == 2 && large.weights[2] == 100 && large.weights[3] == 100);
    assert(!memcmp(large.grid, grid, sizeof grid) && !strcmp(large.name, "abc"));
    assert(large.motors[0].poles == 6 && large.motors[2].poles == 14 && !large.motors[2].trim);
    assert(large.gains[0] == 0.5F && large.gains[1] == 0 && !strcmp(large.labels[1], "no"));
    assert(large.spares[1].poles == 14 && !large.spares[1].trim && large.buzzer.volume == 3);

    memset(&large, 0x55, sizeof large);
    assert(CTDC_CONVERT(&large, &small, exact, widen, keep));
    assert(large.weights[1] == 2 && large.weights[2] == 0x5555 && large.grid[0][2] == 0x5555);
    assert(large.motors[1].poles == 0x55 && large.labels[0][0] == 0x55);
    assert(large.buzzer.volume == 0x55);
}

struct roomy {
    int64_t level;
    uint32_t mode;
    double ratio;
    double whole;
    int32_t exact;
    const char *name;
    uint32_t count;
    const int32_t *items CTDC_COUNTED_BY(count);
    uint8_t trim[4];
};
struct __attribute__((packed)) wire {
    int8_t level CTDC_DEFAULT(7);
    unsigned mode : 3;
    float ratio;
    uint8_t whole;
    float exact;
    char name[4];
    uint8_t count;
    int16_t items[2] CTDC_COUNTED_BY(count);
    uint8_t trim[2];
};

static struct wire wire;

static int packs(struct roomy roomy)
{
    return CTDC_CONVERT(&wire, &roomy, exact, narrow);
}

#define PACKS_WITH(field, value) (changed = good, changed.field = (value), packs(changed))

static void narrowing(void)
{
    static const int32_t items[] = {-32768, 32767, 32768};
    const struct roomy good = {-128, 7, 0.25, 255, 1 << 24, "abc", 2, items, {1, 2, 0, 0}};
    struct roomy changed;
    assert(packs(good) && wire.level == -128 && wire.mode == 7 && wire.ratio == 0.25F);
    assert(wire.whole == 255 && wire.exact == 16777216.0F && !strcmp(wire.name, "abc"));
    assert(wire.count == 2 && wire.items[0] == -32768 && wire.trim[1] == 2);
    assert(PACKS_WITH(level, 127) && !PACKS_WITH(level, 128) && !PACKS_WITH(level, -129));
    assert(wire.level == 7 && wire.mode == 7);
    assert(!PACKS_WITH(mode, 8) && wire.mode == 0);
    assert(!PACKS_WITH(ratio, 0.1) && !PACKS_WITH(ratio, 1e300));
    assert(PACKS_WITH(ratio, __builtin_nan("")) && PACKS_WITH(ratio, __builtin_inf()));
    assert(!PACKS_WITH(whole, 256) && !PACKS_WITH(whole, -1) && !PACKS_WITH(whole, 1.5));
    assert(!PACKS_WITH(whole, __builtin_nan("")));
    assert(!PACKS_WITH(exact, (1 << 24) + 1) && !PACKS_WITH(exact, INT32_MAX));
    assert(PACKS_WITH(exact, INT32_MIN));
    assert(!PACKS_WITH(name, "abcd") && !*wire.name && !PACKS_WITH(name, NULL));
    assert(!PACKS_WITH(count, 3) && wire.count == 2 && !PACKS_WITH(items, items + 1));
    assert(!PACKS_WITH(items, NULL) && wire.count == 0);
    assert(!PACKS_WITH(trim[3], 1));
}

struct flat {
    uint8_t p;
    uint8_t i;
    struct {
        uint8_t rate;
        uint8_t expo;
    } stick;
    uint8_t yaw;
};
struct nested {
    struct {
        uint16_t p CTDC_RANGE(0, 200);
        struct {
            uint8_t i;
        } slow;
        uint8_t d CTDC_DEFAULT(9);
    } pid;
    uint8_t rate;
    struct {
        uint8_t expo;
        uint8_t yaw;
    } stick;
};

static void moves(void)
{
    struct flat flat = {1, 2, {3, 4}, 5};
    struct flat back;
    struct nested nested;
    assert(CTDC_CONVERT(&nested, &flat, backward, widen, rename(p=pid.p, i=pid.slow.i, stick.rate=rate, yaw=stick.yaw)));
    assert(nested.pid.p == 1 && nested.pid.slow.i == 2 && nested.pid.d == 9);
    assert(nested.rate == 3 && nested.stick.expo == 4 && nested.stick.yaw == 5);
    assert(CTDC_CONVERT(&back, &nested, backward, narrow, rename(pid.p=p, pid.slow.i=i, rate=stick.rate, stick.yaw=yaw)));
    assert(!memcmp(&back, &flat, sizeof flat));
    flat.p = 201;
    assert(!CTDC_CONVERT(&nested, &flat, backward, widen, keep, rename(p=pid.p)));
}

enum old_features {
    OLD_GPS = 1,
    OLD_OSD = 2,
    OLD_LED = 8
};
enum features {
    FEATURE_GPS = 1,
    FEATURE_OSD = 2,
    FEATURE_SONAR = 4,
    FEATURE_LED = 8
};
struct old_board {
    enum old_features features;
};
struct board {
    enum features features;
};

static void flags(void)
{
    struct old_board old = {(enum old_features)(OLD_GPS | OLD_LED)};
    struct board board;
    assert(CTDC_CONVERT(&board, &old, backward) && board.features == (FEATURE_GPS | FEATURE_LED));
    old.features = (enum old_features)4;
    assert(!CTDC_CONVERT(&board, &old, backward) && !board.features);
}

int main(void)
{
    flags();
    growth();
    narrowing();
    moves();
    return 0;
}
