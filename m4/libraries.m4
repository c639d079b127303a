dnl CTDC_NEED_LIBRARY(VARIABLE, HEADER, LIBRARY, FUNCTION, RELEASE, DEBIAN_PACKAGE, FEDORA_PACKAGE)
dnl FUNCTION is one that came with that release.
AC_DEFUN([CTDC_NEED_LIBRARY], [
AC_CHECK_HEADER([$2], [AC_CHECK_LIB([$3], [$4], [$1=-l$3])])
AS_IF([test -z "$$1"], [AC_MSG_ERROR([the ctdc command needs $5 or later.
Install $6 (Debian, Ubuntu) or $7 (Fedora, RHEL).])])
AC_SUBST([$1])
])

dnl Only the ctdc command links these. libctdc loads PCRE2 when it meets a pattern.
AC_DEFUN([CTDC_LIBRARIES], [
CTDC_NEED_LIBRARY([JANSSON_LIBS], [jansson.h], [jansson], [json_sprintf], [jansson 2.11],
    [libjansson-dev], [jansson-devel])
CTDC_NEED_LIBRARY([LIBARCHIVE_LIBS], [archive.h], [archive], [archive_read_support_filter_zstd],
    [libarchive 3.3.3], [libarchive-dev], [libarchive-devel])
CTDC_NEED_LIBRARY([LIBBPF_LIBS], [bpf/btf.h], [bpf], [btf__type_cnt], [libbpf 0.6],
    [libbpf-dev], [libbpf-devel])
AC_CHECK_HEADER([pcre2.h], [], [AC_MSG_ERROR([ctdc needs the header of PCRE2.
Install libpcre2-dev (Debian, Ubuntu) or pcre2-devel (Fedora, RHEL).])],
    [#define PCRE2_CODE_UNIT_WIDTH 8])
])
