dnl jansson, which only the ctdc command links.
AC_DEFUN([CTDC_JANSSON], [
AC_CHECK_HEADER([jansson.h], [AC_CHECK_LIB([jansson], [json_sprintf], [JANSSON_LIBS=-ljansson])])
AS_IF([test -z "$JANSSON_LIBS"], [AC_MSG_ERROR([the ctdc command needs jansson 2.11 or later.
Install libjansson-dev (Debian, Ubuntu) or jansson-devel (Fedora, RHEL).])])
AC_SUBST([JANSSON_LIBS])
])
