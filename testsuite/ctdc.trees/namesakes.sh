# Headers of the machine's that have the names of a project's own.
# shellcheck shell=bash source=testsuite/ctdc.trees/repository.bash
. "${top_srcdir:?}/testsuite/ctdc.trees/repository.bash"

put was/include/acme-2/acme/top.h '#include <acme/size.h>' 'int acme_top(void);'
put was/include/acme-2/acme/size.h '#ifndef ACME_SIZE_H' '#define ACME_SIZE_H' 'typedef int acme_size;' '#endif'
cp -r was now && cp -r was/include/acme-2 system && sed -i 's/int acme_size/long long acme_size/' now/include/acme-2/acme/size.h
expect "a package's subfolder comes before an installed release" 1 "binary break in 'acme_size'" ctdc diff was now -- -isystem system
put was/include/acme-2/time.h '#error not the one' && cp was/include/acme-2/time.h now/include/acme-2
echo '#include <time.h>' >>now/include/acme-2/acme/top.h
expect "but otherwise hides no header of the system's" 1 "binary break in 'acme_size'" ctdc diff was now
check "so that all still compiles" lacks "no longer compiles"

needs "the C library's headers" test -f /usr/include/stdint.h
project compatible
put include/acme.h '#include <stdint.h>' 'int acme_f(int32_t);' && mkdir windows && cp /usr/include/stdint.h windows && commit v1
git rm -q windows/stdint.h
expect "a standard header is no copy of one that a project carries" 0 "0 binary breaks" ctdc breaking --against v1 include/acme.h
