AC_PREREQ([2.69])
AC_INIT([ctdc], [0.3.0])
AC_CONFIG_SRCDIR([include/ctdc.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AC_PROG_LN_S
AM_PROG_AR
LT_INIT([pic-only])
AC_CHECK_TOOL([OBJCOPY], [objcopy])

dnl libctdc loads PCRE2 when it meets a pattern. Since glibc 2.34 that takes no other library.
AC_CHECK_FUNC([dlopen], [], [AC_SUBST([DL_LIBS], [-ldl])])

CTDC_GCC_PLUGIN
CTDC_ADBC
CTDC_LIBRARIES
CTDC_ELFUTILS
CTDC_DEVELOPER_OPTIONS

AC_CONFIG_FILES([packaging/ctdc.pc])
AC_CONFIG_FILES([Makefile])
AC_CONFIG_FILES([lib/runtime/libctdc.pc])
AC_OUTPUT
