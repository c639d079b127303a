/* Loads a module, and calls it only if the two agree on `struct request`. */
#include "request.h"

#include <ctdc/runtime.h>
#include <dlfcn.h>
#include <stdio.h>

CTDC_DESCRIBE(request_shape, struct request);

static bool agrees(const char *module, const ctdc_shape *module_shape)
{
    ctdc_report *report = NULL;
    const ctdc_status status = ctdc_check(&request_shape, module_shape, "layout_prefix", &report);
    const ctdc_finding *finding;
    for (size_t i = 0; (finding = ctdc_report_finding(report, i)); i++)
        (void)fprintf(stderr, "%s: %s\n", module, finding->message);
    ctdc_report_free(report);
    return status == CTDC_OK;
}

int main(int argc, char **argv)
{
    void *module = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
    if (!module) {
        (void)fprintf(stderr, "%s\n", argc == 2 ? dlerror() : "usage: host MODULE");
        return 2;
    }
    const ctdc_shape *const *shape =
        (const ctdc_shape *const *)dlsym(module, "module_request_shape");
    void (*const *handle)(const struct request *) =
        (void (*const *)(const struct request *))dlsym(module, "module_handle");
    const bool is_usable = shape && handle && agrees(argv[1], *shape);
    if (is_usable)
        (*handle)(&(struct request){.id = 1, .timeout_ms = 250, .path = "/index"});
    else
        (void)fprintf(stderr, "%s: refused\n", argv[1]);
    dlclose(module);
    return !is_usable;
}
