/* Threads share shapes, a pin, a schema and a batch. threads.sh runs this under a race detector. */
#include "support/events.h"
#include "support/runtime.h"

#include <pthread.h>

CTDC_DESCRIBE(geo_shape, struct geo);
static ctdc_pin *pin;

static bool moves_rows(ctdc_report **own)
{
    struct user row;
    struct ArrowArray batch = {0};
    ctdc_reader *reader = NULL;
    ctdc_writer *writer = NULL;
    const bool moved = !ctdc_reader_new(pin, &exported.schema, &reader, own) &&
                       !ctdc_reader_read(reader, &exported.batch, &row, sizeof row, own) &&
                       !strcmp(row.address.city, "Oslo") && !ctdc_writer_new(pin, &writer, own) &&
                       !ctdc_writer_write(writer, &row, 1, sizeof row, &batch, own);
    if (moved)
        batch.release(&batch);
    ctdc_writer_free(writer);
    ctdc_reader_free(reader);
    return moved;
}

static void *work(void *result)
{
    int *right = result;
    for (int i = 0; i < 100; i++) {
        ctdc_report *own = NULL;
        *right += !ctdc_pin_check(pin, &exported.schema, &own) && moves_rows(&own) &&
                  ctdc_pin_check(pin, exported.schema.children[3], &own) == CTDC_DRIFT &&
                  ctdc_check(&user_shape, &geo_shape, "backward, ignore(id)", &own) == CTDC_DRIFT &&
                  ctdc_report_finding(own, 11) && !ctdc_report_finding(own, 12);
        ctdc_report_free(own);
    }
    return NULL;
}

int main(void)
{
    const struct user users[] = {{.email = "a@b", .address = {.street = "Main", .city = "Oslo"}}};
    pthread_t threads[4];
    int right[COUNT(threads)] = {0};
    require(WRITE(user_shape, users));
    require(ctdc_pin_new(&user_shape, NULL, 0, &pin, &report));
    for (size_t i = 0; i < COUNT(threads); i++)
        if (pthread_create(&threads[i], NULL, work, &right[i]))
            return 1;
    for (size_t i = 0; i < COUNT(threads); i++)
        CHECK(!pthread_join(threads[i], NULL) && right[i] == 100);
    ctdc_pin_free(pin);
    return 0;
}
