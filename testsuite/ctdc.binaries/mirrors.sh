# A type in C++, Fortran or Rust is held to the C header.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cat >mirror.h <<'EOF'
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
struct small { uint8_t a; uint64_t b; uint8_t c; };
struct engine;
struct grid {
    int32_t nCells;
    size_t length;
    double corner[2][3];
    char name[8];
    bool is_closed;
    struct engine *engine;
    int (*step)(double);
    const char *title;
#ifdef GAINED
    float tolerance;
#endif
};
enum mode { MODE_FAST, MODE_NO_DELAY };
struct link { enum mode mode; struct link *next; };
EOF
# mirror FILE TYPE CONTRACT [OPTION...]
mirror() { ctdc check "$1" "$2" "$3" --contract-file mirror.h --policy layout "${@:4}"; }

echo 'struct small { unsigned char a; unsigned long long b; signed char c; };' >copy.h
expect "two headers may use one name" 1 "copy.h:1:67: error: 'struct small' breaks contract 'struct small' (layout): field 'c' is int8, expected uint8
mirror.h:4:47: note: the contract is here" mirror copy.h small small
expect "a name is sought in its own file" 2 "no struct, union or enum 'grid' is defined" mirror copy.h grid grid

cxx() (
    needs "g++" command -v "${TARGET_CXX##* }"
    cat >small.cc <<'EOF'
namespace app {
struct empty {};
struct head { unsigned char a; };
class small : empty { static int count; unsigned char a; unsigned long long b; unsigned char c; public: int sum(); } one;
struct derived : head { unsigned long long b; unsigned char c; } two;
struct dynamic { virtual void f(); unsigned char a; unsigned long long b; unsigned char c; } three;
void dynamic::f() {}
}
namespace other { struct head { int a; } four; }
EOF
    $TARGET_CXX -g -c small.cc
    expect "a C++ class" 0 "'struct app::small' conforms to 'struct small'" mirror small.o app::small small
    expect "its base class, and a name without its namespace" 0 "conforms" mirror small.o derived small
    expect "unless two namespaces have it" 2 "'app::head'
'other::head'" mirror small.o head small
    expect "a virtual function" 1 "field 'a' is at offset 8, expected 0" mirror small.o dynamic small
    expect "the contract may be the binary" 0 "conforms" ctdc check mirror.h small app::small --contract-file small.o --policy layout -- -DGAINED
)
cxx

fortran() (
    needs gfortran command -v gfortran
    cat >grid.f90 <<'EOF'
module grids
  use iso_c_binding
  type, bind(C) :: Grid
    integer(c_int32_t) :: nCells
    integer(c_size_t) :: length
    real(c_double) :: corner(3, 2)
    character(kind=c_char) :: name(8)
    logical(c_bool) :: is_closed
    type(c_ptr) :: engine
    type(c_funptr) :: step
    type(c_ptr) :: title
  end type
contains
  subroutine clear(g) bind(C)
    type(Grid) :: g
    g%nCells = 0
  end subroutine
end module
EOF
    gfortran -g -c grid.f90
    expect "a Fortran type" 0 "conforms" mirror grid.o Grid grid
    expect "that lacks a field which C gained" 1 "missing field 'tolerance'" mirror grid.o Grid grid -- -DGAINED
    echo 'module counts; use iso_c_binding; integer(c_size_t), bind(C) :: total; end module' >total.f90
    gfortran -g -c total.f90
    echo 'extern TYPE total; int go(void) { return !total; }' >total.c
    plain_cc -g -c total.c -DTYPE=__SIZE_TYPE__ -o same.o
    plain_cc -g -c total.c -DTYPE=short -o narrow.o
    expect "a Fortran variable agrees with either sign" 0 "1 symbol" ctdc agree same.o total.o
    expect "but not with another size" 1 "'total' differs" ctdc agree narrow.o total.o
    sed -i 's/corner(3, 2)/corner(2, 3)/; s/c_int32_t/c_int16_t/' grid.f90
    gfortran -g -c grid.f90
    expect "another kind, and dimensions in C's order" 1 "field 'nCells' is int16, expected int32
field 'corner' is double[3][2], expected double[2][3]" mirror grid.o grid grid
)
fortran

needs rustc command -v rustc
cat >mirror.rs <<'EOF'
#![allow(warnings)]
use std::{marker::PhantomData, os::raw::*, ptr::NonNull};
pub struct Loose { a: u8, b: u64, c: u8 }
#[repr(C)] pub struct Small { a: u8, b: u64, c: u8 }
#[repr(C)] pub struct Signed { a: i8, b: u64, c: u8 }
#[repr(C)] pub struct Engine { private: [u8; 0] }
#[repr(transparent)] pub struct Count(i32);
#[repr(C)] pub struct Grid {
    nCells: Count, length: usize, corner: [[f64; 3]; 2], name: [c_char; 8], is_closed: bool,
    engine: Option<NonNull<Engine>>, step: Option<extern "C" fn(f64) -> c_int>, title: *const c_char,
    marker: PhantomData<u8>,
}
pub struct Chain(Option<Box<Chain>>);
pub enum Choice { Number(u64), Other(u8) }
#[repr(C)] pub enum Mode { Fast, NoDelay }
#[repr(C)] pub enum Swapped { NoDelay, Fast }
#[repr(C)] pub struct Link { mode: Mode, next: *mut Link }
#[no_mangle] pub extern "C" fn keep(_: &Loose, _: &Small, _: &Signed, _: &Grid, _: &Chain, _: &Choice, _: &Swapped, _: &Link) {}
EOF
rustc -g --crate-type=lib mirror.rs
rust() { mirror libmirror.rlib "$@"; }
expect "a Rust struct with repr(C)" 0 "'struct mirror::Small' conforms" rust Small small
expect "and without" 1 "field 'b' is at offset 0, expected 8
repr(C)" rust Loose small
expect "a sign" 1 "field 'a' is int8, expected uint8" rust Signed small
expect "pointers, wrappers and markers" 0 "conforms" rust Grid grid
expect "a field that C gained" 1 "missing field 'tolerance'" rust Grid grid -- -DGAINED
expect "an enum, and a struct that points to itself" 0 "conforms" rust Link link
expect "enumerators in another order" 1 "enumerator 'NoDelay' is 0, expected 1" rust Swapped mode
expect "an enum that holds data" 2 "an enum that holds data" rust Choice small
echo 'void keep(void *, struct small *, void *, struct grid *, void *, void *, void *, struct link *);
void go(void) { keep(0, 0, 0, 0, 0, 0, 0, 0); }' >caller.c
plain_cc -g -c -include mirror.h caller.c
expect "a C caller agrees with a Rust function" 0 "1 symbol and 4 types: all agree" ctdc agree caller.o libmirror.rlib
plain_cc -g -c -include mirror.h -DGAINED caller.c
expect "until its struct gains a field" 1 "'struct grid' differs from 'caller.o'
field 'tolerance' is gone" ctdc agree caller.o libmirror.rlib
