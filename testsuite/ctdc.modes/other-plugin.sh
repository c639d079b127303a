# Beside another plugin that wraps the same hook and waits for a late event, in either order.
# shellcheck source=testsuite/support/sample.sh
. "${top_srcdir:?}/testsuite/support/sample.sh"

cat >other.cc <<'EOF'
#include "gcc-plugin.h"
#include "tree.h"
#include "langhooks.h"
int plugin_is_GPL_compatible;
static void (*earlier)();
static void parse() { earlier(); fclose(fopen("other-ran", "w")); }
static void finish(void *, void *) { fclose(fopen("other-finished", "w")); }
int plugin_init(plugin_name_args *plugin, plugin_gcc_version *)
{
    register_callback(plugin->base_name, PLUGIN_FINISH_UNIT, finish, nullptr);
    earlier = lang_hooks.parse_file;
    lang_hooks.parse_file = parse;
    return 0;
}
EOF
$CXX -shared -fPIC -fno-rtti -I"$($TARGET_CC -print-file-name=plugin)/include" other.cc -o other.so
holds "after another plugin" plain_cc -fplugin=./other.so -fplugin="$CTDC_PLUGIN" -include abi.h -c checks.c
check "which also ran" rm other-ran other-finished
holds "before another plugin" plugin_cc -fplugin=./other.so -include abi.h -c checks.c
check "which ran too" rm other-ran other-finished
