/* The library. Neither it nor its header mentions ctdc. */
#include "acme.h"

int acme_options_are_valid(const struct acme_options *options)
{
    return options->codec < ACME_CODEC_COUNT && options->level <= 9;
}
