# A binding in Rust.
# shellcheck shell=bash source=testsuite/ctdc.bindings/fixtures/support.sh
. "${top_srcdir:?}/testsuite/ctdc.bindings/fixtures/support.sh"
needs rustc command -v rustc

cat >acme.rs <<'END'
use std::os::raw::{c_char, c_int, c_long, c_void};
#[repr(C)] #[derive(Clone, Copy)] pub enum Level { None = -1, Low, High = 5 }
pub enum Session {}
#[repr(C)] #[derive(Clone, Copy)] pub struct Point { pub x: i32, pub y: i32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct AcmeOptions {
    pub version: i32, pub name: *const c_char, pub timeout_ms: u64, pub origin: Point,
    pub corner: [[i16; 3]; 2], pub level: Level, pub is_on: bool, pub user_data: *mut c_void,
    pub on_event: Option<unsafe extern "C" fn(*const Point, usize) -> c_int>,
    pub next: *mut AcmeOptions,
}
#[repr(C)] #[derive(Clone, Copy)] pub union Value { pub word: u32, pub real: f32 }
#[repr(C)] #[derive(Clone, Copy)] pub struct Packet { pub bits: u16, pub value: Value }
extern "C" { pub fn acme_send(session: *mut Session, bytes: *const u8, size: usize) -> c_long; }
#[no_mangle] pub static ACME_SEND: unsafe extern "C" fn(*mut Session, *const u8, usize) -> c_long = acme_send;
#[no_mangle] pub extern "C" fn acme_close(_: *mut Session) {}
END
rustc -g -C link-dead-code --crate-type=lib acme.rs

expect "a right binding" 0 "Compared 3 structs, 1 enum, 2 functions: all conform
of the header: 'acme_open' and 'acme_log'
'acme_packet.kind' and 'acme_packet.length', for which the binding has only plain bytes
Not checked: the prototypes by which it calls C" against '' libacme.rlib
notices_insertion libacme.rlib
expect "a new enumerator" 1 "missing enumerator 'ACME_LEVEL_MID'" against 's/ACME_LEVEL_LOW,/& ACME_LEVEL_MID,/' libacme.rlib
expect "prototypes" 1 "parameter 3 is uint64, expected int32
takes 1 parameter, expected 2" against 's/size_t size/int size/; s/\*session);/*session, int);/' libacme.rlib
expect "a bit-field past its bytes" 1 "missing field 'length'" against 's/: 12/: 13/' libacme.rlib
rustc -g -C link-dead-code --crate-type=lib --emit=obj acme.rs
sed 's/int32_t y/float y/' acme.h >new.h
echo 'acme_point_t point;' | plain_cc -g -c -include new.h -xc - -o bundled.o
ar rc both.a acme.o bundled.o
expect "the header's own type, in bundled C, hides no mirror" 1 "'struct acme::Point' breaks" \
    against 's/int32_t y/float y/; /^struct acme_options/,99d' both.a
expect "source" 2 "'acme.rs' is source; compile it" against '' acme.rs
