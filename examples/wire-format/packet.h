/* A packet that must have the same bytes on every target:
 *
 *   ctdc lock --portable --policy 'layout, no_padding' -o packet.lock.h packet.h
 *   gcc -m32 -fplugin=ctdc -include packet.lock.h -fsyntax-only packet.h */
#include <stdint.h>

struct packet {
    uint16_t version;
    uint16_t flags;
    uint32_t length;
#ifdef NATIVE_SEQUENCE
    unsigned long sequence; /* the same under -m64, and half as wide under -m32 */
#else
    uint64_t sequence;
#endif
};
