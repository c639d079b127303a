#ifndef __ASSEMBLER__
/* Layouts frozen by `ctdc lock`. Enforce them with -fplugin=ctdc -include THIS_FILE.
 * Sizes and offsets are in bytes, unless they say "bit". You may edit this comment, and the
 * rule of each type. For any other change, run `ctdc lock` again. */
/* clang-format off */
#ifdef __CTDC__
__extension__ typedef char ctdc_lock_ __attribute__((__unused__, __ctdc_lock__(
"ctdc lock version 1, target portable;"

"struct header (size 8) rule layout {"
    "kind: uint16 at 0;"
    "flags: uint16 at 2;"
    "length: uint32 at 4;"
"}"
)));
#elif defined CTDC_REQUIRE_PLUGIN
#error CTDC_REQUIRE_PLUGIN is set, but the ctdc plugin is not loaded
#endif
#endif
