# A binding in Fortran, from its object and from its source.
# shellcheck shell=bash source=testsuite/ctdc.bindings/fixtures/support.sh
. "${top_srcdir:?}/testsuite/ctdc.bindings/fixtures/support.sh"
needs gfortran command -v gfortran

cat >acme.f90 <<'END'
module acme
  use iso_c_binding
  type, bind(c) :: point
    integer(c_int32_t) :: x, y
  end type
  type, bind(c) :: options
    integer(c_int32_t) :: version
    type(c_ptr) :: name
    integer(c_int64_t) :: timeout_ms
    type(point) :: origin
    integer(c_int16_t) :: corner(3, 2)
    integer(c_int) :: level
    logical(c_bool) :: is_on
    type(c_ptr) :: user_data
    type(c_funptr) :: on_event
    type(c_ptr) :: next
  end type
  type(options) :: defaults
  interface
    function send(session, bytes, size) bind(c, name="acme_send")
      import
      integer(c_long) :: send
      type(c_ptr), value :: session
      character(kind=c_char) :: bytes(*)
      integer(c_size_t), value :: size
    end function
  end interface
end module
END
gfortran -g -c acme.f90
rm acme.mod

expect "an object" 0 "Compared 2 structs: all conform
Not checked: the prototypes" against '' acme.o
notices_insertion acme.o
expect "prototypes" 0 "Compared 2 structs, 1 function: all conform" against '' acme.f90
expect "a value for a pointer" 1 "parameter 3 is int64, expected uint64 *" against 's/size_t size/size_t *size/' acme.f90
check "no module file is left" test ! -e acme.mod
notices_insertion acme.f90
echo 'not Fortran' >bad.f90
expect "source that does not compile" 2 "the Fortran compiler failed on 'bad.f90'" against '' bad.f90
