# ctdc.m4: finds the ctdc plugin, and makes sure that the compiler runs it.
# SPDX-License-Identifier: MIT
# serial 2

# CTDC_CHECK_PLUGIN([ACTION-IF-USABLE], [ACTION-IF-NOT])
#
# Sets CTDC_CFLAGS, and CTDC to the command. Adds the option --without-ctdc.
#
# A plugin that the current language's compiler cannot use is an error, unless ACTION-IF-NOT is given
# and the user did not ask for --with-ctdc. Without the plugin, CTDC_CFLAGS only finds <ctdc.h>.
AC_DEFUN([CTDC_CHECK_PLUGIN], [
AC_REQUIRE([PKG_PROG_PKG_CONFIG])
AC_ARG_VAR([CTDC_CFLAGS], [compiler flags for ctdc, overriding pkg-config])
AC_ARG_VAR([CTDC], [the ctdc command])
AC_ARG_WITH([ctdc], [AS_HELP_STRING([--without-ctdc], [do not check struct contracts])],
  [], [with_ctdc=check])
AS_CASE([$with_ctdc], [yes | no | check], [],
  [AC_MSG_ERROR([--with-ctdc takes no directory; set PKG_CONFIG_PATH or CTDC_CFLAGS])])

AS_IF([test -n "$PKG_CONFIG" && $PKG_CONFIG --exists ctdc], [
  : "${CTDC_CFLAGS:=`$PKG_CONFIG --cflags ctdc`}"
  : "${CTDC:=`$PKG_CONFIG --variable=ctdc ctdc`}"])
: "${CTDC:=ctdc}"

AC_MSG_CHECKING([whether the compiler runs the ctdc plugin])
ctdc_problem=
AS_IF([test "$with_ctdc" = no], [ctdc_problem="--without-ctdc was given"],
  [test -z "$CTDC_CFLAGS"],
  [ctdc_problem="pkg-config cannot find ctdc; install it, or set PKG_CONFIG_PATH"], [
  dnl Clang accepts the flag and checks nothing, so that compiling alone would prove nothing.
  ctdc_saved_CPPFLAGS=$CPPFLAGS
  CPPFLAGS="$CPPFLAGS $CTDC_CFLAGS -DCTDC_REQUIRE_PLUGIN"
  AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <ctdc.h>]])], [],
    [ctdc_problem="ctdc works only with the GCC that it was built for; see config.log"])
  CPPFLAGS=$ctdc_saved_CPPFLAGS])

AS_IF([test -z "$ctdc_problem"], [
  AC_MSG_RESULT([yes])
  $1], [
  AC_MSG_RESULT([no ($ctdc_problem)])
  AS_CASE([$with_ctdc], [m4_ifblank([$2], [yes | check], [yes])],
    [AC_MSG_ERROR([$ctdc_problem.
To build with no checks, configure --without-ctdc.])])
  ctdc_flags=$CTDC_CFLAGS CTDC_CFLAGS=
  for ctdc_flag in $ctdc_flags; do
    AS_CASE([$ctdc_flag], [-fplugin*], [], [CTDC_CFLAGS="$CTDC_CFLAGS $ctdc_flag"])
  done
  $2])
])

# CTDC_ABI_TARGETS
#
# Lets a Makefile.am with the line @CTDC_ABI_RULES@ have the targets abi-check and abi-update. They
# take the lock from CTDC_LOCK, the headers from CTDC_HEADERS_TO_LOCK, and more from CTDC_OPTIONS.
AC_DEFUN([CTDC_ABI_TARGETS], [
AC_REQUIRE([AC_PROG_CC])
AC_ARG_VAR([CTDC], [the ctdc command])
AC_PATH_PROG([CTDC], [ctdc], [ctdc])
CTDC_ABI_RULES='
ctdc_lock = CC="$(CC)" $(CTDC) lock --interface -o $(CTDC_LOCK) $(CTDC_OPTIONS) $(CTDC_HEADERS_TO_LOCK)
ctdc_flags = $(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) $(CPPFLAGS) $(CFLAGS)
.PHONY: abi-check abi-update
abi-check: all
	@$(ctdc_lock) --verify -- $(ctdc_flags)
abi-update: all
	@$(ctdc_lock) -- $(ctdc_flags)
'
AC_SUBST([CTDC_ABI_RULES])
AM_SUBST_NOTMAKE([CTDC_ABI_RULES])
])
