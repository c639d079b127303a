# Run `make`, then `./drop-email customers.csv customers.parquet`.
CTDC_PLUGIN ?= ctdc
CFLAGS += -fplugin=$(CTDC_PLUGIN) $(shell pkg-config --cflags libctdc-adbc)
LDLIBS += $(shell pkg-config --libs libctdc-adbc)

drop-email: drop-email.c
