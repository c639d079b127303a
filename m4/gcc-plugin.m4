dnl Finds the GCC that will load the plugin, its plugin headers, and where to install.
AC_DEFUN([CTDC_GCC_PLUGIN], [
AC_ARG_VAR([TARGET_CC], [the GCC that will load the plugin, if it is not CC])
AC_ARG_VAR([TARGET_CXX], [the g++ that goes with TARGET_CC, for the tests])
AS_IF([test -z "$TARGET_CC"], [TARGET_CC=$CC; : "${TARGET_CXX:=$CXX}"])
: "${TARGET_CXX:=`echo "$TARGET_CC" | sed 's|gcc\(@<:@^/@:>@*\)$|g++\1|'`}"

AC_MSG_CHECKING([which GCC will load the plugin])
GCC_VERSION=`$TARGET_CC -dumpfullversion 2>/dev/null`
dnl Debian's MinGW calls its version 12-win32.
GCC_MAJOR=${GCC_VERSION%%@<:@!0-9@:>@*}
GCC_TRIPLE=`$TARGET_CC -dumpmachine 2>/dev/null`
AS_IF([test -z "$GCC_MAJOR" || test "$GCC_MAJOR" -lt 11],
  [AC_MSG_ERROR([ctdc is a plugin for GCC 11 or later, which '$TARGET_CC' is not; set TARGET_CC])])
AC_MSG_RESULT([$TARGET_CC ($GCC_VERSION, $GCC_TRIPLE)])

AC_MSG_CHECKING([for its plugin headers])
gcc_own_plugin_dir=`$TARGET_CC -print-file-name=plugin`
AS_IF([test ! -f "$gcc_own_plugin_dir/include/gcc-plugin.h"], [
  AC_MSG_RESULT([no])
  debian_package=gcc-$GCC_MAJOR-plugin-dev
  AS_IF([test "$GCC_TRIPLE" != "`$CC -dumpmachine`"], [debian_package=$debian_package-$GCC_TRIPLE])
  AC_MSG_ERROR([the plugin headers of $TARGET_CC are missing.
Install $debian_package (Debian, Ubuntu) or gcc-plugin-devel (Fedora, RHEL).])])
gcc_own_plugin_dir=`cd "$gcc_own_plugin_dir" && pwd`
GCC_PLUGIN_INCLUDE=$gcc_own_plugin_dir/include
AC_MSG_RESULT([$GCC_PLUGIN_INCLUDE])

AC_LANG_PUSH([C++])
AC_CHECK_HEADER([gmp.h], [], [AC_MSG_ERROR([GCC's plugin headers need a C++ compiler and gmp.h.
Install g++ and libgmp-dev (Debian, Ubuntu) or gcc-c++ and gmp-devel (Fedora, RHEL).])], [ ])
AC_LANG_POP([C++])
AS_IF([test -z "$OBJCOPY"], [AC_MSG_ERROR([objcopy is missing. Install binutils.])])

dnl Whoever names a private prefix expects nothing to be written outside it.
AC_ARG_WITH([gcc-plugin-dir],
  [AS_HELP_STRING([--with-gcc-plugin-dir=DIR],
    [install ctdc.so in DIR @<:@default: GCC's own plugin directory if PREFIX is /usr/local or
     contains it, else LIBDIR/ctdc@:>@])],
  [gccplugindir=$withval],
  [AS_CASE([$prefix:$gcc_own_plugin_dir],
    [NONE:* | /usr/local:* | "$prefix:$prefix"/*], [gccplugindir=$gcc_own_plugin_dir],
    [gccplugindir='${libdir}/ctdc'])])
AS_CASE([$gccplugindir], [/* | '${'*], [],
  [AC_MSG_ERROR([--with-gcc-plugin-dir needs an absolute directory])])

AC_SUBST([GCC_VERSION])
AC_SUBST([GCC_MAJOR])
AC_SUBST([GCC_TRIPLE])
AC_SUBST([GCC_PLUGIN_INCLUDE])
AC_SUBST([gccplugindir])
])
