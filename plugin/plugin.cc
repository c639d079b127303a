/* The entry point: reads the plugin's arguments, and hooks into GCC. */
#include "plugin/gcc/gcc-compat.h"

#include "plugin/checks/accepts.h"
#include "plugin/calls.h"
#include "plugin/checks/checks.h"
#include "plugin/gcc/compilation.h"
#include "plugin/gcc/cxx.h"
#include "plugin/shapes/diagnostics.h"
#include "plugin/checks/locks.h"
#include "plugin/checks/versions.h"
#include "plugin/convert/upgraders.h"
#include "plugin/interface/macros.h"
#include "plugin/shapes/marks.h"
#include "plugin/shapes/shapes.h"
#include "plugin/shapes/type-names.h"

#include "c-family/c-pragma.h"
#include "langhooks.h"

extern "C" {
#include "core/lock/file.h"
}

#define EXPORTED __attribute__((visibility("default")))

EXPORTED int plugin_is_GPL_compatible;

static void (*gcc_parse_file)();
static const char *dump_path; /* set by the ctdc command */

static void check_translation_unit()
{
    auto_vec<tree> marked;
    report_unclaimed_probes();
    list_marked_records(&marked);
    if (!marked.is_empty() || has_checks() || has_locks()) {
        scratch arena;
        shapes all;
        type_finder finder(arena);
        all.expect_many();
        for (tree record : marked)
            if (!is_in_template(record))
                all.add(record);
        run_checks(&all, &finder);
        enforce_locks(&all, &finder);
    }
    fill_descriptions();
}

/* No event will do: PLUGIN_FINISH_UNIT is skipped by -fsyntax-only, and by PLUGIN_FINISH -flto has
 * freed typedefs and enumerators. */
static void parse_and_check()
{
    /* GCC takes FILE.gch in place of FILE, however stale it is. */
    if (dump_path)
        cpp_get_callbacks(parse_in)->valid_pch = nullptr;
    guard_precompiled_headers();
    /* GCC spends a thousandth of its time announcing events. None is ours until the ledger has an
     * entry, and none after parsing. */
    flag_plugin_added = has_other_plugins();
    gcc_parse_file();
    flag_plugin_added = has_other_plugins();
    if (source_has_errors() && !macros_were_probed())
        return;
    if (dump_path)
        dump_types(dump_path);
    else
        check_translation_unit();
}

static void on_attributes(void *, void *)
{
    register_marks();
    register_check_attributes();
    register_describe_attribute();
    register_lock_attribute();
    register_accepts_attribute();
    register_marker_attribute();
    register_version_attribute();
    register_upgrader_attribute();
    if (dump_path)
        register_macro_probe();
}

static void on_pragmas(void *, void *)
{
    if (is_preprocessed())
        return;
    if (is_preprocessing_a_script()) {
        waive_required_plugin();
        return;
    }
    scratch arena;
    /* Under -g3 the callback writes debug information, which GCC has not yet set up. */
    cpp_callbacks *callbacks = cpp_get_callbacks(parse_in);
    const auto on_define = callbacks->define;
    callbacks->define = nullptr;
    cpp_define(parse_in, "__CTDC__");
    cpp_define(parse_in, ctd_target_macro(arena, target_name()));
    callbacks->define = on_define;
}

static void on_finish_type(void *type, void *)
{
    note_anonymous_members(static_cast<tree>(type));
}

static void on_function_body(void *function, void *)
{
    if (!dump_path && !source_has_errors())
        visit_calls(static_cast<tree>(function));
}

static bool read_arguments(const plugin_name_args *plugin)
{
    for (int i = 0; i < plugin->argc; i++) {
        const plugin_argument &argument = plugin->argv[i];
        if (!strcmp(argument.key, "warn") && !argument.value) {
            drift_only_warns = true;
        } else if (!strcmp(argument.key, "dump") && argument.value) {
            dump_path = argument.value;
        } else {
            error("%s",
                  ACONCAT(("unknown plugin argument '", argument.key, argument.value ? "=" : "",
                           argument.value ? argument.value : "",
                           "'; the only one is -fplugin-arg-ctdc-warn [ctdc-usage]", nullptr)));
            return false;
        }
    }
    return true;
}

/* Returns 0 even after an error, which stops the compile; GCC would add a second one. */
EXPORTED int plugin_init(plugin_name_args *plugin, plugin_gcc_version *version)
{
    static plugin_info info = {PACKAGE_VERSION,
                               "Stops the build when a struct drifts from its contract. "
                               "-fplugin-arg-ctdc-warn reports drift as warnings."};
    /* CFLAGS also reach lto1 and other languages' compilers. The link makes GCC's symbols weak, so
     * that those load the plugin, and there this one is null. */
    const void *volatile c_family_symbol = &parse_in;
    if (!c_family_symbol || !suits_compiler(version) || !read_arguments(plugin))
        return 0;
    register_callback(plugin->base_name, PLUGIN_INFO, nullptr, &info);
    register_callback(plugin->base_name, PLUGIN_ATTRIBUTES, on_attributes, nullptr);
    register_callback(plugin->base_name, PLUGIN_PRAGMAS, on_pragmas, nullptr);
    register_callback(plugin->base_name, PLUGIN_FINISH_TYPE, on_finish_type, nullptr);
    register_callback(plugin->base_name, PLUGIN_PRE_GENERICIZE, on_function_body, nullptr);
    gcc_parse_file = lang_hooks.parse_file;
    lang_hooks.parse_file = parse_and_check;
    return 0;
}
