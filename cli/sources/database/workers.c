/* A worker leaves its outputs in temporary files, each followed by a NUL. */
#include "cli/sources/database/workers.h"

#include "cli/base/process.h"
#include "cli/base/program.h"

#include <errno.h>
#include <sched.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

struct worker {
    pid_t process;
    FILE *outputs[OUTPUTS_OF_A_JOB];
};

static _Noreturn void work(const struct jobs *jobs, uint32_t job, const struct worker *worker)
{
    struct contents outputs[OUTPUTS_OF_A_JOB] = {0};
    /* Only the first process gives a result. */
    prints_json = false;
    jobs->run(jobs->context, job, outputs);
    for (int i = 0; i < OUTPUTS_OF_A_JOB; i++)
        if (fwrite(outputs[i].length ? outputs[i].bytes : "", outputs[i].length + 1, 1,
                   worker->outputs[i]) != 1 ||
            fflush(worker->outputs[i]))
            fail("cannot write a temporary file: %s", strerror(errno));
    _exit(0);
}

static struct worker start(const struct jobs *jobs, uint32_t job)
{
    struct worker worker;
    for (int i = 0; i < OUTPUTS_OF_A_JOB; i++)
        worker.outputs[i] = temporary_file("");
    fflush(stdout);
    worker.process = fork();
    if (worker.process < 0)
        fail("cannot start a process: %s", strerror(errno));
    if (!worker.process)
        work(jobs, job, &worker);
    return worker;
}

static void take(const struct jobs *jobs, uint32_t job, const struct worker *worker)
{
    struct contents outputs[OUTPUTS_OF_A_JOB];
    for (int i = 0; i < OUTPUTS_OF_A_JOB; i++) {
        const int descriptor = fileno(worker->outputs[i]);
        const size_t size = (size_t)lseek(descriptor, 0, SEEK_END);
        outputs[i] =
            (struct contents){mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0), size - 1};
        if (outputs[i].bytes == MAP_FAILED)
            fail("cannot read a temporary file: %s", strerror(errno));
    }
    jobs->take(jobs->context, job, outputs);
    for (int i = 0; i < OUTPUTS_OF_A_JOB; i++)
        munmap((void *)outputs[i].bytes, outputs[i].length + 1);
}

uint32_t run_jobs(const struct jobs *jobs)
{
    cpu_set_t processors;
    const int count =
        sched_getaffinity(0, sizeof processors, &processors) ? 1 : CPU_COUNT(&processors);
    /* One more, as the oldest may keep the others' places while it runs long. */
    const uint32_t width = count > 1 ? (uint32_t)count + 1 : 2;
    struct worker *workers = ctd_alloc(program_arena, width, sizeof *workers);
    uint32_t failed = jobs->count;
    for (uint32_t next = 0, oldest = 0; oldest < next || next < failed; oldest++) {
        for (; next < failed && next - oldest < width; next++)
            workers[next % width] = start(jobs, next);
        const struct worker *worker = &workers[oldest % width];
        int status;
        if ((waitpid(worker->process, &status, 0) < 0 || status) && oldest < failed)
            failed = oldest;
        if (oldest < failed)
            take(jobs, oldest, worker);
        for (int i = 0; i < OUTPUTS_OF_A_JOB; i++)
            fclose(worker->outputs[i]);
    }
    return failed;
}
