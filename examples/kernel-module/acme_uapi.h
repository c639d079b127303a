/* SPDX-License-Identifier: MIT */
/* What the module shares with user space and with the device. */
#ifndef ACME_UAPI_H
#define ACME_UAPI_H

#include <linux/types.h>

struct acme_frame {
    __be16 port;
    __le16 length;
    __u32 flags;
};

#endif
