dnl Options for working on ctdc itself. Users' builds get neither.
AC_DEFUN([CTDC_DEVELOPER_OPTIONS], [
WARNING_FLAGS="-Wall -Wextra"
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WARNING_FLAGS="$WARNING_FLAGS -Werror"])
AC_SUBST([WARNING_FLAGS])

AC_ARG_ENABLE([sanitizers],
  [AS_HELP_STRING([--enable-sanitizers], [build all but the plugin with ASan and UBSan])])
AS_IF([test "$enable_sanitizers" = yes],
  [SANITIZER_FLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all"])
AC_SUBST([SANITIZER_FLAGS])
])
