// SPDX-License-Identifier: MIT
#include <linux/module.h>

#include "acme_uapi.h"

static int __init acme_init(void)
{
    pr_info("acme: a frame has %zu bytes\n", sizeof(struct acme_frame));
    return 0;
}

module_init(acme_init);
MODULE_DESCRIPTION("A module whose structs are locked by ctdc");
MODULE_LICENSE("Dual MIT/GPL");
