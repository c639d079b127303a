/* Converts records with CTDC_CONVERT, or with -DBY_HAND as a person would write the same copy. */
#include <ctdc.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum old_state {
    OLD_NEW,
    OLD_PAID,
    OLD_SENT,
    OLD_LOST
};
enum state {
    STATE_DRAFT,
    STATE_NEW,
    STATE_SENT,
    STATE_PAID,
    STATE_LOST
};

struct geo {
    double lat, lon;
};
struct old_item {
    int32_t sku;
    uint16_t quantity;
    float price;
};
struct item {
    int64_t sku;
    double price;
    int32_t quantity;
    int32_t discount CTDC_DEFAULT(0);
};

struct old_order {
    int32_t id;
    char email[24];
    enum old_state state;
    bool has_age;
    int32_t age CTDC_PRESENT_IF(has_age);
    struct geo geo;
    unsigned rush : 1;
    uint8_t count;
    struct old_item items[8] CTDC_COUNTED_BY(count);
};
struct order {
    int64_t id;
    struct geo geo;
    char email[32];
    CTDC_MAYBE(int32_t) age;
    enum state state;
    unsigned rush : 1;
    int32_t priority CTDC_DEFAULT(5);
    uint32_t count;
    struct item items[8] CTDC_COUNTED_BY(count);
};

#ifdef BY_HAND
static inline void copy_item(struct item *to, const struct old_item *from)
{
    to->sku = from->sku;
    to->price = from->price;
    to->quantity = from->quantity;
    to->discount = 0;
}

static inline void copy_order(struct order *to, const struct old_order *from)
{
    to->id = from->id;
    to->geo = from->geo;
    memcpy(to->email, from->email, sizeof from->email);
    memset(to->email + sizeof from->email, 0, sizeof to->email - sizeof from->email);
    to->age.present = from->has_age;
    to->age.value = from->has_age ? from->age : 0;
    switch (from->state) {
    case OLD_NEW:
        to->state = STATE_NEW;
        break;
    case OLD_PAID:
        to->state = STATE_PAID;
        break;
    case OLD_SENT:
        to->state = STATE_SENT;
        break;
    case OLD_LOST:
        to->state = STATE_LOST;
        break;
    default:
        to->state = STATE_DRAFT;
    }
    to->rush = from->rush;
    to->priority = 5;
    const uint32_t count = from->count < 8 ? from->count : 8;
    to->count = count;
    for (uint32_t i = 0; i < count; i++)
        copy_item(&to->items[i], &from->items[i]);
}
#else
#define copy_item(to, from) CTDC_CONVERT(to, from, backward, widen)
#define copy_order(to, from) CTDC_CONVERT(to, from, backward, widen)
#endif

__attribute__((noipa)) static void convert_item(struct item *to, const struct old_item *from)
{
    copy_item(to, from);
}

__attribute__((noipa)) static void convert_order(struct order *to, const struct old_order *from)
{
    copy_order(to, from);
}

int main(void)
{
    static struct old_order from = {.id = 1, .email = "a@example.org", .items = {{7, 2, 1.5F}}};
    static struct order to;
    for (unsigned i = 0; i < 1000; i++) {
        from.state = (enum old_state)(i % 4);
        from.has_age = i % 3;
        from.count = (uint8_t)(i % 9);
        convert_order(&to, &from);
        convert_item(to.items, from.items);
    }
    return !(to.items[0].sku == 7 && to.priority == 5 && to.state == STATE_LOST);
}
