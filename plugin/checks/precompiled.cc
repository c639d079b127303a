/* <ctdc.h> and locks test a macro of the plugin's, so GCC itself rejects such a header. That leaves
 * the raw attribute, of which only the identifier remains. */
#include "plugin/checks/checks.h"

#include "plugin/gcc/compilation.h"
#include "plugin/shapes/diagnostics.h"
#include "plugin/gcc/ledger.h"

static void (*earlier_hook)();

static void check_loaded_header()
{
    flag_plugin_added = true; /* its ledger may hold anything */
    if (!ledger_newest(ledger::precompiled) &&
        (maybe_get_identifier("ctdc_contract") || maybe_get_identifier("__ctdc_contract__")))
        report_misuse(UNKNOWN_LOCATION, "a header with contracts was precompiled without the ctdc "
                                        "plugin, and has lost them; precompile it again with it");
    if (earlier_hook)
        earlier_hook();
}

void guard_precompiled_headers()
{
    if (is_precompiling())
        ledger_add(ledger::precompiled, {NULL_TREE});
    earlier_hook = lang_post_pch_load;
    lang_post_pch_load = check_loaded_header;
}
