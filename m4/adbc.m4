dnl Finds the ADBC driver manager, which only libctdc-adbc needs, and the Python of the independent
dnl checks. build-aux/fetch-tools installs both.
AC_DEFUN([CTDC_ADBC], [
AC_ARG_VAR([ORACLE_PYTHON], [a Python with pyspark, pyarrow, pandas and the like, for the tests])
: "${ORACLE_PYTHON:=python3}"

AC_ARG_VAR([PKG_CONFIG], [the pkg-config program])
AC_CHECK_TOOL([PKG_CONFIG], [pkg-config], [false])
AC_ARG_WITH([adbc],
  [AS_HELP_STRING([--with-adbc@<:@=PREFIX@:>@],
    [build libctdc-adbc with the driver manager in PREFIX @<:@default: if pkg-config finds it@:>@])],
  [], [with_adbc=check])

have_adbc=no
AS_CASE([$with_adbc],
  [no], [],
  [yes | check], [
    AS_IF([$PKG_CONFIG --exists adbc-driver-manager], [
      have_adbc=yes
      ADBC_INCLUDEDIR=`$PKG_CONFIG --variable=includedir adbc-driver-manager`
      ADBC_LIBDIR=`$PKG_CONFIG --variable=libdir adbc-driver-manager`])],
  [AS_IF([adbc_prefix=`cd "$with_adbc" 2>/dev/null && pwd`], [
    have_adbc=yes
    ADBC_INCLUDEDIR=$adbc_prefix/include
    ADBC_LIBDIR=$adbc_prefix/lib])])

AS_IF([test $have_adbc = yes], [
  ADBC_CPPFLAGS="-idirafter $ADBC_INCLUDEDIR"
  # The run path also leads to DuckDB, which is loaded by name.
  ADBC_LIBS="-L$ADBC_LIBDIR -ladbc_driver_manager"
  AS_CASE([$ADBC_LIBDIR], [/usr/lib | /usr/lib64 | /usr/lib/*-linux-*], [],
    [ADBC_LIBS="-Wl,-rpath,$ADBC_LIBDIR $ADBC_LIBS"])
  saved_CPPFLAGS=$CPPFLAGS saved_LIBS=$LIBS
  CPPFLAGS="$CPPFLAGS $ADBC_CPPFLAGS" LIBS="$ADBC_LIBS $LIBS"
  AC_LINK_IFELSE(
    [AC_LANG_PROGRAM([[#include <arrow-adbc/adbc.h>]], [[return AdbcDatabaseNew(0, 0);]])],
    [], [have_adbc=no])
  CPPFLAGS=$saved_CPPFLAGS LIBS=$saved_LIBS])

AS_IF([test $have_adbc = yes], [
  saved_CPPFLAGS=$CPPFLAGS saved_LIBS=$LIBS
  ADBC_LIBS="$ADBC_LIBS -lz -lzstd"
  CPPFLAGS="$CPPFLAGS $ADBC_CPPFLAGS" LIBS="$ADBC_LIBS $LIBS"
  AC_LINK_IFELSE(
    [AC_LANG_PROGRAM([[#include <zlib.h>
                       #include <zstd.h>]], [[return !zlibVersion() || !ZSTD_createDStream();]])],
    [], [AC_MSG_ERROR([libctdc-adbc needs zlib and libzstd. Install zlib1g-dev and libzstd-dev
(zlib-devel and libzstd-devel on Fedora), or configure --without-adbc.])])
  CPPFLAGS=$saved_CPPFLAGS LIBS=$saved_LIBS])

AC_MSG_CHECKING([for the ADBC driver manager])
AS_IF([test $have_adbc = yes], [AC_MSG_RESULT([$ADBC_LIBDIR])], [
  AC_MSG_RESULT([no])
  ADBC_CPPFLAGS= ADBC_LIBS= ADBC_LIBDIR=
  AS_CASE([$with_adbc], [no | check], [],
    [AC_MSG_ERROR([the ADBC driver manager is missing. To get it, run
  $srcdir/build-aux/fetch-tools deps engines
and configure --with-adbc=deps/engines.])])])

AM_CONDITIONAL([HAVE_ADBC], [test $have_adbc = yes])
AC_SUBST([ADBC_CPPFLAGS])
AC_SUBST([ADBC_LIBS])
AC_SUBST([ADBC_LIBDIR])
AC_CONFIG_FILES([lib/adbc/libctdc-adbc.pc])
])
