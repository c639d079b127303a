# make -f plain.mk
CFLAGS ?= -O2
CTDC_CFLAGS := $(shell pkg-config --cflags ctdc) -DCTDC_REQUIRE_PLUGIN

app: app.c wire.h wire.lock.h
	$(CC) $(CFLAGS) $(CTDC_CFLAGS) -include wire.lock.h -o $@ app.c
