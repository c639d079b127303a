/* A module that says which `struct request` it was built with. It needs no library. */
#include "request.h"

#include <ctdc.h>
#include <stdio.h>

CTDC_DESCRIBE(request_shape, struct request);
const ctdc_shape *const module_request_shape = &request_shape;

static void handle(const struct request *request)
{
    printf("serving %s within %d ms\n", request->path, (int)request->timeout_ms);
}

void (*const module_handle)(const struct request *) = handle;
