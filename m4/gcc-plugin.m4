dnl Finds the GCC that will load the plugin, its plugin headers, and where to install.
AC_DEFUN([CTDC_GCC_PLUGIN], [
AC_ARG_VAR([TARGET_CC], [the GCC that will load the plugin, if it is not CC])
AC_ARG_VAR([TARGET_CXX], [the g++ that goes with TARGET_CC, for the tests])
AS_IF([test -z "$TARGET_CC"], [TARGET_CC=$CC; : "${TARGET_CXX:=$CXX}"])
: "${TARGET_CXX:=`echo "$TARGET_CC" | sed 's|gcc\(@<:@^/@:>@*\)$|g++\1|'`}"

AC_MSG_CHECKING([which GCC will load the plugin])
gcc_facts=`$SHELL "$srcdir/plugin/describe-gcc.sh" "$TARGET_CC" "$CC"` || AC_MSG_ERROR([$gcc_facts])
eval "$gcc_facts"
gcc_own_plugin_dir=${GCC_PLUGIN_INCLUDE%/include}
AC_MSG_RESULT([$TARGET_CC ($GCC_VERSION, $GCC_TRIPLE)])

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
