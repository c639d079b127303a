# Packages and tarballs, sound and unsound.
# shellcheck shell=bash source=testsuite/ctdc.trees/installed.bash
. "${top_srcdir:?}/testsuite/ctdc.trees/installed.bash"
anew acme.h 's/int file/long long file/'
broken="binary break in 'acme_close'"

# deb FILE TREE PATH...
deb() { echo 2.0 >debian-binary && tar czf control.tar.gz -T /dev/null && tar czf data.tar.gz -C "${@:2}" && ar rc "$1" debian-binary {control,data}.tar.gz; }
tar czf old.tgz old && tar cf new-release new
expect "tarballs, whatever their names" 1 "new-release:new/$headers/acme.h:7:5: error: $broken" ctdc diff old.tgz new-release
for side in old new; do
    deb $side.deb $side ./usr/lib/libacme.so.1
    deb $side-dev.deb $side ./usr/include ./usr/lib/{pkgconfig,libacme.so}
done
expect "a library and its -dev" 1 "$broken" ctdc diff old.deb,old-dev.deb new.deb,new-dev.deb
check "have their symbols compared" lacks "Not checked"
mkdir debs && cp old*.deb debs
expect "a folder of packages" 1 "$broken" ctdc diff debs new

head -c -20 old.tgz >cut.tgz && head -c 200 old-dev.deb >cut.deb && ar rc bare.deb debian-binary && echo text >text.rpm
{ head -c -8 old.tgz && printf crc! && tail -c 4 old.tgz; } >flipped.tgz
for file in cut.tgz cut.deb bare.deb text.rpm flipped.tgz; do
    expect "$file is damaged" 2 "'$file' is damaged" ctdc diff $file new
done
tar cf empty.tar debian-binary
expect "a package with nothing" 2 "'empty.tar' has no header and no shared library" ctdc diff empty.tar new

# archive FILE PYTHON: the old tree, and then whatever `add` is given.
archive() {
    python3 - "$@" <<'END'
import io, sys, tarfile
def add(name, kind=tarfile.REGTYPE, link=""):
    entry = tarfile.TarInfo(name)
    entry.type, entry.linkname = kind, link
    if kind == tarfile.REGTYPE:
        entry.size = 1
    tar.addfile(entry, io.BytesIO(b"x"))
with tarfile.open(sys.argv[1], "w") as tar:
    tar.add("old")
    exec(sys.argv[2])
END
}
mkdir outside && put outside/kept.h '#error outside'
archive up.tar 'add("../../outside/made")'
expect "a path that climbs out" 2 "has a path that leads out of its folder" ctdc diff up.tar old
archive links.tar "add('$PWD/outside/made'); add('a', tarfile.SYMTYPE, '$PWD/outside'); add('a/made')
add('b', tarfile.SYMTYPE, '../../outside'); add('b/made'); add('c', tarfile.LNKTYPE, '$PWD/outside/kept.h'); add('c')
add('old/$headers/kept.h', tarfile.SYMTYPE, '$PWD/outside/kept.h')"
expect "absolute paths and links" 0 "0 binary breaks, 0 source breaks" ctdc diff links.tar old
check "read nothing outside" lacks kept.h
check "and write nothing there" test "$(ls outside) $(cat outside/*)" = "kept.h #error outside"
archive huge.tar 'entry = tarfile.TarInfo("huge"); entry.size = 9 << 30; tar.fileobj.write(entry.tobuf())'
expect "a file past the limit is refused unread" 2 "would unpack to more than 8 GiB" ctdc diff huge.tar old
anew && sed -i "s|^Cflags:|& -wrapper touch,$PWD/ran -fplugin=./evil.so|" new/usr/lib/pkgconfig/acme.pc
expect "a .pc file" 0 "0 binary breaks" ctdc diff old new
check "cannot have a program run" test ! -e ran
check "nothing is left" test -z "$(ls -A tmp)"

anew acme.h 's/int file/long long file/'
conda() (
    needs zstd command -v zstd
    tar c -C new/usr . | zstd -qo pkg-acme.tar.zst && python3 -m zipfile -c new.conda pkg-acme.tar.zst
    expect "conda's format" 1 "$broken" ctdc diff old new.conda
)
conda
needs rpmbuild command -v rpmbuild
put acme.spec 'Name: acme' 'Version: 1' 'Release: 1' 'Summary: s' 'License: MIT' 'AutoReqProv: no' %description \
    %install "cp -a $PWD/new/usr %{buildroot}" "ln %{buildroot}/$headers/acme.h %{buildroot}/usr/same" %files /usr
rpmbuild -bb --quiet -D "_topdir $PWD/rpm" -D "_dbpath $PWD/rpm/db" -D '__os_install_post %nil' -D '_build_id_links none' acme.spec >/dev/null 2>&1
expect "an RPM, with a hard link" 1 "$broken" ctdc diff old rpm/RPMS/*/acme-*.rpm
