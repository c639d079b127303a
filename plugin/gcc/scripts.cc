/* Builds run the preprocessor, with CFLAGS, on files that are not C: linker scripts, device trees.
 * A lock must not end up in those. */
#include "plugin/gcc/compilation.h"

#include "c-family/c-pragma.h"
#include "opts.h"

static bool is_named_like_source(const char *path)
{
    static const char suffixes[][sizeof ".cpp"] = {".c",   ".cc",  ".cp", ".cxx", ".cpp",
                                                   ".c++", ".h",   ".hh", ".hp",  ".hxx",
                                                   ".hpp", ".h++", ".tcc"};
    const char *dot = strrchr(path, '.');
    for (const char *suffix : suffixes)
        if (dot && !strcasecmp(dot, suffix))
            return true;
    return false;
}

bool is_preprocessing_a_script()
{
    return flag_no_line_commands && !flag_no_output && num_in_fnames &&
           !is_named_like_source(in_fnames[0]);
}

static decltype(cpp_callbacks::define) gcc_on_define;

static void on_define(cpp_reader *reader, location_t location, cpp_hashnode *macro)
{
    if (gcc_on_define)
        gcc_on_define(reader, location, macro);
    if (!strcmp(reinterpret_cast<const char *>(NODE_NAME(macro)), "CTDC_REQUIRE_PLUGIN"))
        macro->type = NT_VOID;
}

void waive_required_plugin()
{
    cpp_callbacks *callbacks = cpp_get_callbacks(parse_in);
    gcc_on_define = callbacks->define;
    callbacks->define = on_define;
}
