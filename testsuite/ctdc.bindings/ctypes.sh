# A Python module that uses ctypes.
# shellcheck shell=bash source=testsuite/ctdc.bindings/fixtures/support.sh
. "${top_srcdir:?}/testsuite/ctdc.bindings/fixtures/support.sh"
needs "Python's ctypes" python3 -c 'import ctypes'
PYTHON=$(python3 -c 'import sys; print(sys.executable)')
export PYTHON
echo 'int acme_open, acme_send, acme_log, acme_close, acme_gone;' | plain_cc -shared -fPIC -xc - -o libacme.so
needs "loading the target's libraries" "$PYTHON" -c 'import ctypes; ctypes.CDLL("./libacme.so")'

cat >acme.py <<'END'
import enum
from ctypes import *
print("a module may print")
class Level(enum.IntEnum):
    NONE = -1
    LOW = 0
    HIGH = 5
ACME_LEVEL_HIGH = 5
class Session(Structure): pass
class Where(Structure):
    _fields_ = [("x", c_int32), ("y", c_int32)]
class Options(Structure): pass
Options._fields_ = [
    ("version", c_int32), ("_pad", c_char * 4), ("name", c_char_p), ("timeoutMs", c_uint64),
    ("origin", Where), ("corner", c_int16 * 3 * 2), ("level", c_int), ("is_on", c_bool),
    ("user_data", py_object), ("on_event", CFUNCTYPE(c_int, POINTER(Where), c_size_t)),
    ("next", POINTER(Options))]
class AcmePacket(Structure):
    class Value(Union):
        _fields_ = [("word", c_uint32), ("real", c_float)]
    _fields_ = [("kind", c_uint32, 4), ("length", c_uint32, 12), ("u", Value)]
lib = CDLL("./libacme.so")
lib.acme_open.argtypes = [POINTER(Options)]
lib.acme_open.restype = POINTER(Session)
lib.acme_send.argtypes = [c_void_p, c_char_p, c_size_t]
lib.acme_send.restype = c_long
lib.acme_log.argtypes = [c_void_p, c_char_p, c_int]
close = lib.acme_close
lib.acme_gone.restype = None
END

expect "a right binding" 0 "Compared 3 structs, 1 enum, 4 functions, 1 constant: all conform
1 name of the binding: 'acme_gone'
Not checked: the parameters of 'acme_close', for lack of argtypes" against '' acme.py
notices_insertion acme.py
expect "every difference is told" 1 "acme.py:10: error: 'Where' breaks contract 'acme_point_t' (layout): field 'y' is int32, expected float
'Level' breaks contract 'enum acme_level' (layout): enumerator 'HIGH' is 5, expected 6
'ACME_LEVEL_HIGH' breaks contract 'ACME_LEVEL_HIGH' (layout): it is 5, expected 6
field 'length' is uint12, expected uint13
missing field 'whole'
acme.py:25: error: 'acme_send' breaks contract 'acme_send' (layout): parameter 3 is uint64, expected int32
(layout): it takes 1 parameter, expected 2" against 's/int32_t y/float y/; s/= 5/= 6/; s/: 12/: 13/; s/float real;/& int whole;/
    s/size_t size/int size/; s/\*options)/*options, int)/' acme.py
check "and each only once" lacks "origin.y"
expect "a callback" 1 "'on_event': parameter 2 is uint64, expected int32" against 's/size_t count/int count/' acme.py
expect "a pointer to the wrong struct" 1 "refers to struct acme_options, expected struct acme_packet" \
    against 's/open(const struct acme_options/open(const struct acme_packet/' acme.py
expect "--except" 0 "3 functions" against 's/size_t size/int size/' acme.py --except 'acme_s*'
expect "an option need suit only one type" 0 "all conform" \
    against 's/is_on/is_up/' acme.py --policy 'layout, rename(is_on=is_up)'
expect "any_names" 0 "all conform" against 's/user_data/context/; s/ .name;/ *title;/' acme.py --policy 'layout, any_names'
expect "but it must suit one" 2 "'nothing' names no field" against '' acme.py --policy 'layout, ignore(nothing)'
expect "one pair of types" 0 "Compared 1 struct: all" ctdc check acme.py Where acme_point_t --contract-file acme.h

edit() { sed "$1" acme.py >other.py && against '' other.py; }
expect "a pointer that is cut to an int" 1 "the return type is int32, expected" edit '/open.restype/d'
expect "a handle that is a class of pointer" 0 "all conform" edit 's/Session(Structure)/Session(c_void_p)/'
expect "one pointer too many" 1 "is void **, expected" edit 's/POINTER(Session)/POINTER(c_void_p)/'
expect "the other byte order" 1 "field 'x' is big-endian" edit 's/Where(Structure/Where(BigEndianStructure/'
expect "packing" 1 "field 'y' is at offset 1, expected 4" \
    edit 's/_fields_ = \[("x", c_int32)/_pack_ = 1; _fields_ = [("x", c_int8)/'

expect "JSON" 1 '"only_in_binding": [
"functions": 4
"path": "y"' against 's/int32_t y/float y/' acme.py --format=json
expect "SARIF" 1 '"startLine": 10' against 's/int32_t y/float y/' acme.py --format=sarif
expect "GitHub" 1 '::error file=' against 's/int32_t y/float y/' acme.py --format=github
expect "Markdown" 1 '### Breaks' against 's/int32_t y/float y/' acme.py --format=markdown

mkdir package
cp acme.py package/raw.py
echo 'from . import raw' >package/__init__.py
echo 'from .raw import *' >package/nice.py
expect "a package" 0 "3 structs" against '' package
expect "a module inside one" 0 "3 structs" against '' package/nice.py
check "nothing is written beside it" test ! -e package/__pycache__

expect "a module that does not import" 2 "cannot import 'other.py': OSError: ./libnone.so
other.py:22" edit s/libacme/libnone/
expect "one that exits" 2 "SystemExit" edit '1i raise SystemExit(0)'
expect "one that crashes" 2 "Python ended before" edit '1i import os; os._exit(0)'
expect "one that is missing" 2 "No such file" against '' none.py
PYTHON=no-python expect "no Python" 2 "cannot run Python 'no-python'" against '' acme.py
expect "nothing pairs" 2 "nothing in 'acme.py' pairs" against '5,99d' acme.py
expect "no header" 2 "with --contract-file" ctdc check acme.py
expect "the help says that code runs" 0 "imports it, which runs its code" ctdc check --help
