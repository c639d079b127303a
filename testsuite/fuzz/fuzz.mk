# Builds the fuzz targets in the current directory, with Clang, whatever compiler built the rest.
FUZZ_CC ?= clang
FUZZ_CFLAGS ?= -O1
flags = -std=c11 -gline-tables-only -Wall -Wextra -Wno-missing-field-initializers \
	-fsanitize=address,undefined,fuzzer -fno-sanitize-recover=all \
	-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION $(FUZZ_CFLAGS)
objects = $(patsubst $(top_srcdir)/%.c,objects/%.o,$(wildcard $(addprefix $(top_srcdir)/,$(1))))

rules locks shapes schemas arrow binaries text parquet: %: objects/testsuite/fuzz/%.o \
		$(call objects,testsuite/fuzz/fuzz.c lib/core/*/*.c lib/core/*/*/*.c)
	$(FUZZ_CC) $(flags) $^ $(libraries) -o $@

schemas: $(call objects,lib/schema/*.c lib/schema/*/*.c lib/schema/*/*/*.c)
schemas: libraries = -ljansson -lm
text parquet: $(call objects,lib/adbc/base/scope.c lib/adbc/base/temporary.c lib/disk/*.c)
text: $(call objects,lib/adbc/base/exported.c lib/adbc/base/metadata.c lib/adbc/split/*.c \
	lib/adbc/text/*.c $(addprefix lib/adbc/file/,file.c csv_header.c csv_source.c json_source.c))
parquet: $(call objects,$(addprefix lib/adbc/parquet/,checksums.c footer.c thrift.c))
text parquet: libraries = -ljansson -lz -lzstd
arrow text parquet: $(call objects,lib/arrow/*/*.c lib/arrow/*/*/*.c lib/runtime/*.c)
binaries: $(filter-out %/dwarf/binaries.o,$(call objects,cli/sources/dwarf/*.c cli/sources/elf/*.c \
	cli/sources/merge/*.c cli/sources/unit.c cli/base/words.c cli/base/files.c cli/base/paths.c \
	cli/bindings/btf/*.c lib/disk/*.c))
binaries: libraries = -lbpf -ldw -lelf -lz -lstdc++

objects/%.o: $(top_srcdir)/%.c
	mkdir -p $(@D)
	$(FUZZ_CC) $(flags) -D_GNU_SOURCE -I$(top_srcdir) -I$(top_srcdir)/include -I$(top_srcdir)/lib \
		-MMD -MP -c $< -o $@

-include $(wildcard objects/*/*/*.d objects/*/*/*/*.d objects/*/*/*/*/*.d)
