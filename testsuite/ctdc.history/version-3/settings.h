/* settings.lock has this type, and two versions before it. */
#include <ctdc.h>
#include <stdbool.h>
#include <stdint.h>

enum __attribute__((packed)) mode {
    MODE_OFF,
    MODE_IDLE,
    MODE_ON
};

enum __attribute__((packed)) link {
    LINK_NONE,
    LINK_PIN
};

struct settings {
    uint32_t timeout_ms CTDC_FORMER_NAME("timeout");
    enum mode mode;
    bool beeps;
    struct {
        uint8_t p CTDC_RANGE(0, 100);
        uint8_t d;
    } pid;
    CTDC_MAYBE(uint8_t) limit;
    uint8_t count;
    uint8_t channels[4] CTDC_COUNTED_BY(count);
    enum link link;
    union {
        uint8_t pin CTDC_PRESENT_IF(link);
    };
    uint8_t spare[3] CTDC_RESERVED;
};

CTDC_VERSIONED(struct settings, 3);
