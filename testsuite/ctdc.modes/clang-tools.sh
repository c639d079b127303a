# clang-tidy and clangd read a project that insists on the plugin, by the manual's recipe.
# shellcheck source=testsuite/support/sample.sh
. "${top_srcdir:?}/testsuite/support/sample.sh"

needs clang-tidy command -v clang-tidy
needs clangd command -v clangd
cat >compile_commands.json <<EOF
[{"directory": "$PWD", "file": "main.c", "arguments": ["gcc", "-fplugin=ctdc", "-fplugin-arg-ctdc-warn",
  "-DCTDC_REQUIRE_PLUGIN", "-I$top_srcdir/include", "-include", "abi.h", "-Wall", "-c", "main.c"]}]
EOF
# recipe NAME: adds the manual's block for that file to it.
recipe() { sed -n "/^In \`$1\`/,/^\`\`\`\$/p" "$top_srcdir/doc/compilers.md" | sed '1,/^```yaml/d; $d' >>"$1"; }

echo 'Checks: "-*,bugprone-integer-division"' >.clang-tidy
: >.clangd
expect "clang-tidy is stopped without it" 1 "CTDC_REQUIRE_PLUGIN is set" clang-tidy --quiet main.c
recipe .clang-tidy
expect "clang-tidy reads the project" 0 "" clang-tidy --quiet main.c

# Away from line 1, --check would also try each refactoring at each token.
read_by_clangd() { XDG_CONFIG_HOME=$PWD clangd --check=main.c --check-lines=1; }
expect "clangd is stopped without it" 3 "CTDC_REQUIRE_PLUGIN is set" read_by_clangd
recipe .clangd
expect "clangd reads the project" 0 "All checks completed, 0 errors" read_by_clangd

expect "a real build with the recipe's macro does not link" 1 "CTDC_CONVERT_needs_gcc_with_fplugin_ctdc
CTDC_DESCRIBE_needs_gcc_with_fplugin_ctdc" plain_cc -DCTDC_SYNTAX_ONLY checks.c main.c
holds "and with the plugin, that macro" plugin_cc -DCTDC_SYNTAX_ONLY -include abi.h checks.c main.c
