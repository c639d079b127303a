# Checks that struct customer can read every version of its schema. A new version needs no edit.
CTDC ?= ctdc
CTDC_PLUGIN ?= ctdc
CFLAGS += -fplugin=$(CTDC_PLUGIN)

all: $(patsubst %.avsc,%.checked,$(wildcard v*.avsc))

%.h: %.avsc
	$(CTDC) import --prefix written_ -o $@ $<

%.checked: %.h check.c customer.h
	$(CC) $(CPPFLAGS) $(CFLAGS) -fsyntax-only -include $< check.c
	touch $@

.PHONY: all
.SECONDARY:
