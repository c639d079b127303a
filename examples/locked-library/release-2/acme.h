#include <stdint.h>

enum acme_codec {
    ACME_RAW,
    ACME_GZIP,
    ACME_ZSTD,
    ACME_CODEC_COUNT
};

struct acme_options {
    enum acme_codec codec;
    uint32_t level;
    uint32_t window;
    uint32_t reserved[3];
};
