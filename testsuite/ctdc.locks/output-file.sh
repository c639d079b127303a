# What -o does with links, streams and the rights of the file that it replaces.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

echo 'struct point { int x; };' >point.h
echo '{"type": "record", "name": "r", "fields": [{"name": "x", "type": "int"}]}' >r.avsc
ctdc import r.avsc >r.h
ctdc lock point.h >point.lock.h

mkdir links real
ln -s ../real/second links/first
ln -s r.h real/second
ctdc import -o links/first r.avsc
check "a link to a missing file stays a link" test -L links/first -a -L real/second
check "and the file is created" cmp r.h real/r.h
ln -s loop loop
expect "a loop of links" 2 "cannot write 'loop': Too many levels" ctdc import -o loop r.avsc
ln -s none/r.h astray
expect "a link into a missing folder" 2 "cannot write 'astray': No such file" \
    ctdc import -o astray r.avsc

check "/dev/stdout as a pipe" cmp r.h <(ctdc import -o /dev/stdout r.avsc)
echo before | tee log >log3
ctdc import -o /dev/stdout r.avsc >>log
check "/dev/stdout as a file" cmp log <(echo before && cat r.h)
ctdc import -o /dev/fd/3 r.avsc 3>>log3
check "another descriptor" cmp log log3
ctdc lock -o /dev/stdout point.h >printed.h
check "a lock on /dev/stdout is only the lock" cmp point.lock.h printed.h

touch shared.h
needs "setfacl, and a disk that has ACLs" setfacl -m u:12345:rw,g::r,o::- shared.h
rights=$(getfacl -n shared.h)
ctdc import -o shared.h r.avsc
check "the ACL is kept" test "$(getfacl -n shared.h)" = "$rights" -a -s shared.h
rights=$(getfacl -n real/r.h)
setfacl -d -m u:12345:rw real
ctdc import -o real/r.h r.avsc
check "and none is gained from the folder" test "$(getfacl -n real/r.h)" = "$rights"
