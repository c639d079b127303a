# A binding in Go.
# shellcheck shell=bash source=testsuite/ctdc.bindings/fixtures/support.sh
. "${top_srcdir:?}/testsuite/ctdc.bindings/fixtures/support.sh"
needs go go version

cat >main.go <<'END'
package main

import "unsafe"

type Level int32

const LevelNone, LevelHigh Level = -1, 5

type Point struct{ X, Y int32 }
type Options struct {
	Version   int32
	_         [4]byte
	Name      *byte
	TimeoutMs uint64
	Origin    Point
	Corner    [2][3]int16
	Level     Level
	IsOn      bool
	UserData  unsafe.Pointer
	OnEvent   uintptr
	Next      *Options
}
type Packet struct{ Bits, Value uint32 }
type Client struct {
	Name   string
	Notify func(Client) map[string]any
}

var options, packet, client = Options{}, Packet{}, Client{}

func main() { println(&options, &packet, &client) }
END
GOCACHE=${GOCACHE:-$PWD/cache} GOFLAGS='' CGO_ENABLED=0 go build -o program main.go

expect "a right binding" 0 "Compared 3 structs, 2 constants: all conform
No partner for 1 name of the binding: 'struct main::Client'" against '' program
notices_insertion program
expect "a constant" 1 "it is -1, expected -2" against 's/-1/-2/' program
expect "one pair of types" 0 "all conform" ctdc check program Options acme_options --contract-file acme.h --policy layout
expect "Go's own types pair with nothing" 2 "nothing in 'program' pairs" \
    against '6,99d; 5c struct timespec { char c; }; struct note { char c; };' program
