/* A bus that takes `void *`, and still refuses a message that does not start with the header. */
#include <ctdc.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct header {
    uint16_t topic;
    uint16_t size;
};

typedef void subscriber(const void *message) CTDC_ACCEPTS(1, struct header, layout_prefix);

static void publish(subscriber *deliver, const void *message)
    CTDC_ACCEPTS(2, struct header, layout_prefix);

static void publish(subscriber *deliver, const void *message)
{
    deliver(CTDC_TRUST(message)); /* each caller of publish has been checked */
}

static void print_topic(const void *message)
{
    struct header header;
    memcpy(&header, message, sizeof header);
    printf("topic %d, %d bytes\n", header.topic, header.size);
}

struct temperature {
#ifdef DRIFT
    uint8_t sensor;
#endif
    uint16_t topic;
    uint16_t size;
    float celsius;
};

int main(void)
{
    const struct temperature reading = {.topic = 7, .size = sizeof reading, .celsius = 21.5F};
    publish(print_topic, &reading);
    return 0;
}
