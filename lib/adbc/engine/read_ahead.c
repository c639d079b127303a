/* A bounded queue of batches between one thread that fetches and one that takes. */
#include "adbc/engine/result.h"

#include <errno.h>
#include <pthread.h>

/* About a row group of Parquet, which the sink stops taking rows to encode. */
#define CAPACITY 64

struct ctd_queue {
    ctd_fetch_fn *fetch;
    void *source;
    pthread_t thread;
    bool has_thread;
    pthread_mutex_t lock; /* of all below */
    pthread_cond_t changed;
    struct ArrowArray batches[CAPACITY];
    uint64_t fetched;
    uint64_t taken;
    bool has_stopped; /* the source has ended or failed, or no more is wanted */
    int code;
};

static void *fetch_all(void *argument)
{
    struct ctd_queue *queue = argument;
    pthread_mutex_lock(&queue->lock);
    while (!queue->has_stopped) {
        if (queue->fetched - queue->taken == CAPACITY) {
            pthread_cond_wait(&queue->changed, &queue->lock);
            continue;
        }
        pthread_mutex_unlock(&queue->lock);
        struct ArrowArray batch;
        const int code = queue->fetch(queue->source, &batch);
        pthread_mutex_lock(&queue->lock);
        queue->code = code;
        if (code || !batch.release)
            queue->has_stopped = true;
        else
            queue->batches[queue->fetched++ % CAPACITY] = batch;
        pthread_cond_signal(&queue->changed);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

int ctd_queue_take(struct ctd_queue *queue, struct ArrowArray *batch)
{
    int code = 0;
    batch->release = NULL;
    pthread_mutex_lock(&queue->lock);
    while (queue->taken == queue->fetched && !queue->has_stopped)
        pthread_cond_wait(&queue->changed, &queue->lock);
    if (queue->taken < queue->fetched)
        *batch = queue->batches[queue->taken++ % CAPACITY];
    else
        code = queue->code;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    return code;
}

static void release_queue(void *object)
{
    struct ctd_queue *queue = object;
    pthread_mutex_lock(&queue->lock);
    queue->has_stopped = true;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    if (queue->has_thread)
        pthread_join(queue->thread, NULL);
    for (; queue->taken < queue->fetched; queue->taken++) {
        struct ArrowArray *batch = &queue->batches[queue->taken % CAPACITY];
        batch->release(batch);
    }
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
}

struct ctd_queue *ctd_read_ahead(struct ctd_scope *scope, ctd_fetch_fn *fetch, void *source)
{
    struct ctd_queue *queue = ctd_scope_own(scope, sizeof *queue, release_queue);
    *queue = (struct ctd_queue){
        .source = source,
        .fetch = fetch,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
    };
    errno = pthread_create(&queue->thread, NULL, fetch_all, queue);
    queue->has_thread = !errno;
    if (!queue->has_thread)
        ctd_scope_fail_errno(scope, "start a thread");
    return queue;
}
