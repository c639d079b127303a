/* Copies customers from one file to another, less their email: drop-email in.csv out.parquet */
#include <ctdc/adbc.h>
#include <ctdc/pipeline.h>

#include <inttypes.h>
#include <stdio.h>

typedef CTDC_MAYBE(int32_t) maybe_int32;

/* The columns that the input must have. */
struct customer {
    int64_t id;
    const char *email;
    const char *postcode;
    maybe_int32 age;
    ctdc_date joined;
};

/* What the transform makes. */
struct anonymous {
    int64_t id;
    const char *postcode;
    maybe_int32 age;
    ctdc_date joined;
};

/* What readers of the output were promised. It would come from a header that they own. */
struct customer_contract {
    int64_t id;
    const char *postcode;
    maybe_int32 age;
    ctdc_date joined;
};

static ctdc_action drop_email(const struct customer *in, struct anonymous *out, ctdc_call *call)
{
    (void)call;
    *out = (struct anonymous){in->id, in->postcode, in->age, in->joined};
    return CTDC_KEEP;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        (void)fprintf(stderr, "usage: %s INPUT OUTPUT\n", argv[0]);
        return 2;
    }
    const ctdc_file input = {.size = sizeof input, .path = argv[1]};
    const ctdc_file output = {.size = sizeof output, .path = argv[2]};
    const ctdc_source source = ctdc_file_source(&input);
    const ctdc_sink sink = ctdc_file_sink(&output);

    CTDC_SOURCE(customers, &source, struct customer);
    CTDC_TRANSFORM(anonymized, customers, drop_email, NULL, struct anonymous);
    CTDC_SINK(job, anonymized, &sink, CTDC_OVERWRITE, struct customer_contract, exact);

    uint64_t rows;
    ctdc_report *report = NULL;
    const ctdc_status status = CTDC_RUN(job, &rows, &report);
    (void)fputs(ctdc_report_text(report), stderr);
    ctdc_report_free(report);
    if (status != CTDC_OK)
        return 1;
    printf("wrote %" PRIu64 " rows to %s\n", rows, output.path);
    return 0;
}
