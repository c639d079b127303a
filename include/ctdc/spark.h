/* libctdc: a transform that Spark can run, through the Python module ctdc_spark.
 *
 * SPDX-License-Identifier: MIT */
#ifndef CTDC_SPARK_H_
#define CTDC_SPARK_H_

#ifdef __GNUC__
#pragma GCC system_header /* so that a rule may be left out under -pedantic */
#endif

#include <ctdc/pipeline.h>

/* CTDC_SPARK_TRANSFORM(function, InputType, OutputType[, rule]); at file scope, exports a transform
 * of <ctdc/pipeline.h> from a shared library. A DataFrame is pinned under the rule, or `exact`. */
#define CTDC_SPARK_TRANSFORM(function, input_type, output_type, ...)                               \
    CTDC_SPARK_ENTRY_(function);                                                                   \
    CTDC_SPARK_ENTRY_(function)                                                                    \
    {                                                                                              \
        CTDC_SOURCE(ctdc_input_, ctdc_source_, input_type, __VA_ARGS__);                           \
        CTDC_TRANSFORM(ctdc_output_, ctdc_input_, function, NULL, output_type);                    \
        CTDC_SINK(ctdc_job_, ctdc_output_, ctdc_sink_, CTDC_CREATE, output_type, exact);           \
        return CTDC_RUN(ctdc_job_, NULL, ctdc_report_);                                            \
    }                                                                                              \
    _Static_assert(1, "a semicolon follows")

#define CTDC_SPARK_ENTRY_(function)                                                                \
    CTDC_API_ ctdc_status ctdc_spark_##function##_(                                                \
        const ctdc_source *ctdc_source_, const ctdc_sink *ctdc_sink_, ctdc_report **ctdc_report_)

#endif
