dnl libelf and libdw of elfutils, which only the ctdc command links. zlib, which they need
dnl themselves, gives the checksum of a debug file.
AC_DEFUN([CTDC_ELFUTILS], [
AC_CHECK_HEADER([elfutils/libdwfl.h], [AC_CHECK_HEADER([zlib.h],
    [AC_CHECK_LIB([dw], [dwarf_get_units], [ELFUTILS_LIBS='-ldw -lelf -lz'], [], [-lelf -lz])])])
AS_IF([test -z "$ELFUTILS_LIBS"], [AC_MSG_ERROR([the ctdc command needs elfutils 0.171 or later.
Install libdw-dev (Debian, Ubuntu) or elfutils-devel (Fedora, RHEL).])])
AC_SUBST([ELFUTILS_LIBS])
])
