/* A short stand-in for text that is too long to keep. Locks hold it, so it may never change. */
#ifndef CTD_DIGEST_H
#define CTD_DIGEST_H

#include "core/base/text.h"

#include <inttypes.h>

/* FNV-1a, in 64 bits. It tells an edit from none, and is no defence against an attacker. */
#define CTD_DIGEST_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t ctd_digest(uint64_t digest, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        digest = (digest ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001b3);
    return digest;
}

static inline const char *ctd_digest_text(struct ctd_arena *arena, uint64_t digest)
{
    return ctd_format(arena, "%012" PRIx64, (digest ^ digest << 16) >> 16);
}

#endif
