/* A value survives a change of byte order, and a byte that is no bool is a bad value. */
/* { dg-do run } */
#include <assert.h>
#include <ctdc.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef uint16_t be16, le16;
typedef uint32_t rte_be32_t;
typedef be16 port_number;

struct net {
    port_number port;
    rte_be32_t address;
    be16 count;
    be16 items[3] CTDC_COUNTED_BY(count);
    be16 pair[2];
};
struct disk {
    le16 port;
    rte_be32_t address;
    le16 count;
    le16 items[3] CTDC_COUNTED_BY(count);
    le16 pair[2];
};
struct host {
    uint32_t port CTDC_RANGE(1, 1023);
    uint32_t address;
    uint8_t count;
    uint16_t items[3] CTDC_COUNTED_BY(count);
    be16 window CTDC_DEFAULT(0x102) CTDC_RANGE(0x102, 0x102);
};

static void byte_orders(void)
{
    struct net net;
    struct disk disk;
    struct host host;
    memset(&net, 0, sizeof net);
    memcpy(&net.port, "\0P", 2);
    memcpy(&net.address, "\1\2\3\4", 4);
    memcpy(&net.count, "\0\2", 2);
    memcpy(net.items, "\1\2\3\4", 4);
    memcpy(net.pair, "\5\6\7\10", 4);
    assert(CTDC_CONVERT(&disk, &net, exact));
    assert(!memcmp(&disk.port, "P\0", 2) && disk.address == net.address);
    assert(!memcmp(&disk.count, "\2\0", 2) && !memcmp(disk.items, "\2\1\4\3", 4));
    assert(!memcmp(disk.pair, "\6\5\10\7", 4));
    assert(CTDC_CONVERT(&host, &net, backward, widen));
    assert(host.port == 80 && host.address == 0x01020304 && host.count == 2);
    assert(host.items[0] == 0x102 && host.items[1] == 0x304 && !memcmp(&host.window, "\1\2", 2));
}

struct switches {
    bool on;
    bool each[2];
    uint8_t level;
};
struct settings {
    struct switches switches;
    bool beeps CTDC_DEFAULT(true);
    CTDC_MAYBE(uint8_t)
    limit;
};
struct reordered {
    CTDC_MAYBE(uint8_t)
    limit;
    uint8_t beeps CTDC_BOOLEAN;
    struct switches switches;
};

static bool is_bool(const bool *value)
{
    return *(const unsigned char *)value <= 1;
}

static void erased_bools(void)
{
    const size_t places[] = {0, 1, 2, 4, 5};
    for (size_t i = 0; i <= 5; i++) {
        struct settings from;
        struct settings same;
        struct reordered other;
        memset(&from, 1, sizeof from);
        if (i < 5)
            memset((char *)&from + places[i], i % 2 ? 0xff : 2, 1);
        assert(CTDC_CONVERT(&same, &from, exact) == (i == 5));
        assert(CTDC_CONVERT(&other, &from, exact) == (i == 5));
        assert(is_bool(&same.switches.on) && is_bool(&same.switches.each[1]));
        assert(same.switches.on == (i != 0) && other.switches.each[0] == (i != 1));
        assert(same.beeps && other.beeps == (i != 3) && other.limit.present == (i != 4));
        assert(other.switches.level == 1);
    }
}

int main(void)
{
    byte_orders();
    erased_bools();
    return 0;
}
