/* An engine's error, as one line that a user of ctdc can act on. */
#ifndef CTD_ADBC_ENGINE_MESSAGE_H
#define CTD_ADBC_ENGINE_MESSAGE_H

#include "adbc/base/scope.h"

/* `message` may be NULL. */
_Noreturn void ctd_engine_fail(struct ctd_scope *scope, const char *message);

#endif
