# Edit order.avsc, and the build stops at the field that no longer fits.
CTDC ?= ctdc
CTDC_PLUGIN ?= ctdc
CFLAGS += -fplugin=$(CTDC_PLUGIN)

producer.o: producer.c order.h

%.h: %.avsc
	$(CTDC) import -o $@ $<
