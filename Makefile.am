# Each folder keeps its own rules in a Makemodule.am, and adds to the variables below.
ACLOCAL_AMFLAGS = -I m4
AM_DISTCHECK_CONFIGURE_FLAGS = --with-gcc-plugin-dir='$${libdir}/ctdc' TARGET_CC='$(TARGET_CC)'

C_DIALECT = -std=c11 -Wpedantic -Wshadow -Wmissing-prototypes -Wstrict-prototypes -Wwrite-strings
AM_CPPFLAGS = -I$(srcdir)/include -I$(srcdir)/lib
AM_CFLAGS = $(C_DIALECT) $(WARNING_FLAGS) $(SANITIZER_FLAGS)

bin_PROGRAMS =
check_PROGRAMS =
lib_LTLIBRARIES =
noinst_LTLIBRARIES =
CLEANFILES =
EXTRA_DIST = quickstart .clang-format .pre-commit-hooks.yaml action.yml examples \
	build-aux/action build-aux/check-fresh \
	build-aux/demo build-aux/install-packages build-aux/check-compilers build-aux/check-system-headers
include_HEADERS = include/ctdc.h

include lib/core/Makemodule.am
include lib/disk/Makemodule.am
include lib/arrow/Makemodule.am
include lib/runtime/Makemodule.am
include plugin/Makemodule.am
include plugin/other-gcc.am
include cli/Makemodule.am
include lib/schema/Makemodule.am
include packaging/engines.am
include python/Makemodule.am
include spark/Makemodule.am
include doc/Makemodule.am
include doc/man/Makemodule.am
include packaging/Makemodule.am
include testsuite/Makemodule.am
include testsuite/fuzz/Makemodule.am
include lib/adbc/Makemodule.am
include cli/data/Makemodule.am
