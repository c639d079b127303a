/* A bounded queue of batches between one thread that fetches and one that takes. */
#include "adbc/engine/read_ahead.h"

#include <errno.h>
#include <pthread.h>

/* About a row group of Parquet, which the sink stops taking rows to encode. */
#define CAPACITY 64

struct queue {
    struct ArrowArrayStream *source;
    struct ArrowArrayStream output;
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
    struct queue *queue = argument;
    pthread_mutex_lock(&queue->lock);
    while (!queue->has_stopped) {
        if (queue->fetched - queue->taken == CAPACITY) {
            pthread_cond_wait(&queue->changed, &queue->lock);
            continue;
        }
        pthread_mutex_unlock(&queue->lock);
        struct ArrowArray batch;
        const int code = queue->source->get_next(queue->source, &batch);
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

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *batch)
{
    struct queue *queue = stream->private_data;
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

/* It is only asked after a failure, when the thread has done with the source. */
static const char *get_last_error(struct ArrowArrayStream *stream)
{
    const struct queue *queue = stream->private_data;
    return queue->source->get_last_error(queue->source);
}

static void release(struct ArrowArrayStream *stream)
{
    struct queue *queue = stream->private_data;
    stream->release = NULL;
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

static void release_queue(void *object)
{
    struct queue *queue = object;
    if (queue->output.release)
        release(&queue->output);
}

struct ArrowArrayStream *ctd_read_ahead(struct ctd_scope *scope, struct ArrowArrayStream *source)
{
    struct queue *queue = ctd_scope_own(scope, sizeof *queue, release_queue);
    *queue = (struct queue){
        .source = source,
        .output = {.get_next = get_next,
                   .get_last_error = get_last_error,
                   .release = release,
                   .private_data = queue},
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
    };
    errno = pthread_create(&queue->thread, NULL, fetch_all, queue);
    queue->has_thread = !errno;
    if (!queue->has_thread)
        ctd_scope_fail_errno(scope, "start a thread");
    return &queue->output;
}
